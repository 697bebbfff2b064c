"""Two servers on one database and Redis, and workers that share nothing with them."""

import secrets

from tests.cluster.faults import coordinator_killed
from tests.cluster.layout import cluster_in
from tests.doubling import DOUBLE, doubling
from tests.live_site import wait_until

IN_C = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf(" %d ", 2 * n); }'
JUDGING = "judging = Submission.objects.get(pk=pk).judging; result = "


def test_workers_join_specialise_drain_and_outlast_a_coordinator(tmp_path):
    with cluster_in(tmp_path) as cluster:
        site = cluster.add_site(web_processes=2)
        cluster.add_worker(["python3"])
        other_site = cluster.add_site()
        site.add_problem(doubling(site.store))
        user = site.create_user("remote")

        def submit(source, language="python3"):
            comment = "#" if language == "python3" else "//"
            return site.submit(
                user, "double", f"{source} {comment} {secrets.token_hex()}", language
            )

        def ask(pk, question):
            return site.run(JUDGING + question, pk=pk)

        def workers_of(pk):
            assert site.wait_for_verdict(pk) == "AC"
            return ask(pk, "{run.worker for run in judging.runs.all()}")

        in_python = submit(DOUBLE)
        c_worker = cluster.add_worker(["c"])
        in_c = submit(IN_C, "c")
        assert workers_of(in_c).isdisjoint(workers_of(in_python))
        assert site.store.read(ask(in_c, "judging.results()['sample/0'].output")) == b" 0 "
        assert other_site.health()["status"] == "ok"

        with coordinator_killed(cluster, None):
            slow = submit("#include <unistd.h>\n" + IN_C.replace("n;", "n; usleep(300000);"), "c")
        wait_until(lambda: ask(slow, "judging.started_at"), "another coordinator")
        c_worker.process.terminate()
        assert c_worker.process.wait() == 0
        cluster.wait_for_workers(1)
        wait_until(lambda: ask(slow, "judging.runs.exists()"), "the results of what it was running")
        c_worker.start()
        assert site.wait_for_verdict(slow) == "AC"
        assert "was lost" not in site.log + other_site.log

        keep_to = "c = Contest.objects.get(); c.worker_calibration_seconds = seconds; c.save()"
        site.run(keep_to, seconds=1000)
        kept = submit(DOUBLE)
        stranded = "from arena.dispatch.fleet import stranded_jobs; result = stranded_jobs()"
        wait_until(lambda: site.run(stranded), "a job that suits no worker")
        (name,) = workers_of(in_python)
        worker = site.run("result = Worker.objects.get(pk=name).abilities", name=name)
        site.run(keep_to, seconds=worker.calibration_seconds)
        assert workers_of(kept) == {name}
