"""The real thing: `arena serve`, with its Redis, Celery worker and sandbox."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from judge.problem import Program
from tests.doubling import DOUBLE, doubling
from tests.live_site import Site, descendants, wait_until


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def grades(site, comment):
    site.add_problem(doubling(site.store, "served"))
    submission = site.submit(site.create_user("served"), "served", f"{DOUBLE}  # {comment}")
    return site.wait_for_verdict(submission) == "AC"


def test_it_grades_and_says_how_to_begin(live_site):
    assert grades(live_site, "first")
    assert live_site.health()["status"] == "ok"
    assert f"{live_site.url}/accounts/" in live_site.log


def test_a_view_can_wait_for_a_job(live_site):
    code = """
        from arena.dispatch.waiting import run_and_wait
        from judge.jobs.grade import GradeShard
        result = run_and_wait(GradeShard(problem, program), owner="view", timeout=100).flawless
    """
    program = Program({"main.py": live_site.store.put(DOUBLE.encode())}, "python3")
    assert live_site.run(code, problem=doubling(live_site.store, tests=0), program=program)


@pytest.mark.parametrize(("port", "cause"), [(None, "Cannot listen"), ("0", "already running")])
def test_a_second_start_is_refused_with_the_cause(live_site, port, cause):
    environment = live_site.environment | ({"ARENA_PORT": port} if port else {})
    command = [sys.executable, "-m", "arena", "serve"]
    second = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (second.returncode, cause in second.stderr) == (1, True)
    assert live_site.health()["redis"]


def test_it_listens_on_loopback_only(live_site):
    port = int(live_site.environment["ARENA_PORT"])
    with socket.socket() as other_address:
        assert other_address.connect_ex(("127.0.0.2", port)) != 0


def test_children_are_restarted_and_none_outlives_it(tmp_path):
    with Site(tmp_path, ARENA_SLOTS="1") as site:
        for pid, command in descendants(site.process.pid).items():
            if "redis-server" in command or "arena.server" in command:
                os.kill(pid, signal.SIGKILL)
        assert grades(site, "after the crashes")
        wait_until(lambda: site.health()["status"] == "ok", "recovery")
        end(site, signal.SIGKILL)


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_submission_under_way_survives_a_restart(tmp_path, number):
    with Site(tmp_path, ARENA_SLOTS="1") as site:
        site.add_problem(doubling(site.store))
        source = f"import time; time.sleep(1); {DOUBLE}"
        submission = site.submit(site.create_user("patient"), "double", source)
        wait_until(lambda: site.run("result = TestRun.objects.exists()"), "a first result")
        end(site, number)
        site.start()
        assert site.wait_for_verdict(submission) == "AC"


def end(site, number):
    family = descendants(site.process.pid)
    assert len(family) >= 5
    site.process.send_signal(number)
    assert site.process.wait() == (-number if number == signal.SIGKILL else 0)
    wait_until(lambda: not any(map(is_running, family)), "every process to end", timeout=20)
