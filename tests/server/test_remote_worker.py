"""Two `arena serve`s on one database and Redis, and a worker that shares nothing with them."""

import os
import subprocess
import sys
from contextlib import contextmanager

from tests.live_site import Site, free_port, wait_until
from tests.stepped import DOUBLE, doubling

WORKER_COMMAND = """
    import io
    from django.core.management import call_command
    call_command("worker_command", stdout=(output := io.StringIO()))
    result = dict(word.split("=", 1) for word in output.getvalue().split()[:2])
"""
SAMPLE_OUTPUT = "result = Submission.objects.get(pk=pk).judging.results()['sample/0'].output"


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_a_remote_worker_grades_drains_and_outlasts_a_coordinator(tmp_path):
    port = free_port()
    redis = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    shared = {"ARENA_REDIS_URL": f"redis://127.0.0.1:{port}/0", "ARENA_SLOTS": "0"}
    data = tmp_path / "data"
    with running(redis, cwd=tmp_path), Site(data, **shared) as first, Site(data, **shared) as site:
        told = site.run(WORKER_COMMAND)
        home = {key: value for key, value in os.environ.items() if not key.startswith("ARENA_")}
        command = [sys.executable, "-m", "arena", "worker", "--slots=1"]
        with running(command, env=home | told) as worker:
            site.add_problem(doubling(site.store))
            user = site.create_user("remote")
            pk = site.submit(user, "double", "print(f' {2 * int(input())}  ')")
            assert site.wait_for_verdict(pk) == "AC"
            assert site.store.read(site.run(SAMPLE_OUTPUT, pk=pk)) == b" 0  \n"

            first.stop()
            pk = site.submit(user, "double", f"import time; time.sleep(0.2); {DOUBLE}")
            started = "result = Submission.objects.get(pk=pk).judging.runs.exists()"
            wait_until(lambda: site.run(started, pk=pk), "the second coordinator")
            worker.terminate()
            assert worker.wait() == 0
        wait_until(lambda: not site.health()["workers"], "the farewell", timeout=10)
        assert not site.run("result = QueuedJob.objects.filter(lost_leases__gt=0).exists()")
        assert (
            site.run("result = TestRun.objects.filter(judging__submission=pk).count()", pk=pk) > 1
        )
