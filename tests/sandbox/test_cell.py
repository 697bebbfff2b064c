import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from judge.problem import MIB
from judge.sandbox.cell import Cell
from judge.sandbox.cgroups import find_hierarchy
from judge.sandbox.records import Executable, Limit, SandboxError
from tests.sandbox.shop import AMPLE


def shell(script, **options):
    return Cell(Executable(("/bin/sh", "-c", script, "sh")), **options)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def descendants(pid):
    children = [
        int(child)
        for listing in Path(f"/proc/{pid}/task").glob("*/children")
        for child in listing.read_text().split()
    ]
    return [each for child in children for each in (child, *descendants(child))]


@pytest.fixture
def pipe():
    ends = os.pipe()
    yield ends
    for end in ends:
        os.close(end)


def test_files_go_in_and_come_out_and_outlast_the_next_run():
    with shell('cat - /data/a/b note >/feedback/all; echo "$1"') as cell:
        first = cell.run(
            AMPLE, ["x y"], stdin=b"1", files={"a/b": b"2"}, working_files={"note": b"3"}
        )
        second = cell.run(AMPLE, stdin=b"4")
    assert (first.stdout.read(), first.feedback.read("all", 9)) == (b"x y\n", b"123")
    assert second.feedback.read("all", 9) == b"4"


@pytest.mark.parametrize("name", ["ABRT", "PIPE", "TERM", "INT", "HUP"])
def test_signals_have_their_default_effect(name):
    with shell(f"kill -{name} $$") as cell:
        assert cell.run(AMPLE).wait().signal == getattr(signal, f"SIG{name}")


def test_an_interactor_can_be_shielded_from_sigpipe():
    with shell("kill -PIPE $$") as cell:
        assert cell.run(AMPLE, ignore_sigpipe=True).wait().succeeded


def test_time_is_cpu_time_and_the_clock_is_limited_too():
    with shell('eval "$1"') as cell:
        busy = cell.run(replace(AMPLE, cpu_seconds=0.05), ["while :; do :; done"]).wait()
        asleep = cell.run(replace(AMPLE, wall_seconds=0.1), ["sleep 100"]).wait()
    assert (busy.limit, asleep.limit) == (Limit.CPU, Limit.WALL)
    assert busy.cpu_seconds > 0.05
    assert not asleep.waiting_for_input


def test_memory_is_neither_the_supervisors_nor_an_earlier_runs(shop):
    source = """
        #include <stdlib.h>
        int main(int n, char **a) {
            size_t size = (size_t) atoi(a[1]) << 20;
            volatile char *block = malloc(size);
            for (size_t i = 0; i < size; i += 4096) block[i] = 1;
        }
    """
    with shop.cell(source, "c") as cell:
        large, small = (cell.run(AMPLE, [size]).wait().memory_bytes for size in ("50", "0"))
    assert 49 * MIB < large < 53 * MIB
    assert 0 < small < 2 * MIB


def test_a_static_array_beyond_the_machine_is_a_memory_failure(shop):
    source = "char a[1L << 44]; int main(int n, char **v) { a[n] = 1; return a[2 * n]; }"
    assert shop.run(source, "c").wait().limit == Limit.MEMORY


def test_a_run_tells_whether_it_waits_for_input(pipe):
    with shell("read -r _; exec sleep 100") as cell, cell.start(AMPLE, stdin=pipe[0]) as run:
        eventually(run.is_waiting_for_input)
        os.write(pipe[1], b"\n")
        eventually(lambda: not run.is_waiting_for_input())
        run.kill()
        assert run.wait().killed


def test_a_stalled_run_keeps_its_mark_until_it_is_fed(pipe):
    with shell("while read -r _; do :; done") as cell, cell.start(AMPLE, stdin=pipe[0]) as run:
        eventually(run.stalled_at)
        mark = run.stalled_at()
        assert run.stalled_at() == mark
        os.write(pipe[1], b"\n")
        eventually(lambda: run.stalled_at() not in (None, mark))


def test_a_run_with_other_work_in_hand_is_not_stalled(pipe):
    with shell("sleep 100 & read -r _") as cell, cell.start(AMPLE, stdin=pipe[0]) as run:
        eventually(run.is_waiting_for_input)
        assert run.stalled_at() is None


def test_the_programs_own_files_can_be_left_out_of_the_working_folder(shop):
    with shop.cell("import os; print(*os.listdir())") as cell:
        alone = cell.run(AMPLE, working_files={"theirs": b""}, own_files=False)
        assert (alone.stdout.read(), cell.run(AMPLE).stdout.read()) == (b"theirs\n", b"main.py\n")


def test_late_questions_and_kills_do_not_touch_the_next_run():
    with shell("exit 7") as cell:
        for _ in range(20):
            run = cell.start(AMPLE)
            assert not run.is_waiting_for_input()
            run.kill()
            run.wait()
            assert cell.run(AMPLE).wait().exit_code == 7


def test_a_stored_files_descriptor_is_refused():
    with shell(":") as cell, Path(__file__).open() as file, pytest.raises(ValueError, match="pipe"):
        cell.start(AMPLE, stdin=file.fileno())


def test_a_run_is_pinned_and_can_be_given_low_priority():
    core = max(os.sched_getaffinity(0))
    with shell(
        "nice; grep Cpus_allowed_list /proc/$$/status", core=core, low_priority=True
    ) as cell:
        assert cell.run(AMPLE).stdout.read().split()[::2] == [b"19", str(core).encode()]


def test_a_missing_program_is_our_fault_and_not_a_result():
    with Cell(Executable(("/bin/absent",))) as cell, pytest.raises(SandboxError, match="No such"):
        cell.run(AMPLE)


def test_a_cell_that_is_killed_reports_it_and_boots_again(pipe):
    with shell("read -r _") as cell:
        run = cell.start(AMPLE, stdin=pipe[0])
        _, supervisor, *_ = descendants(cell._connection._keeper.pid)
        os.kill(supervisor, signal.SIGKILL)
        with pytest.raises(SandboxError, match="stopped during a run"):
            run.wait()
        assert cell.run(AMPLE, stdin=b"\n").wait().succeeded


def test_no_descriptor_is_leaked():
    with shell("touch note") as cell:
        cell.run(AMPLE).close()
        before = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
        for _ in range(10):
            cell.run(AMPLE).close()
        assert len(os.listdir("/proc/self/fd")) <= before  # noqa: PTH208


def test_nothing_outlives_a_host_that_is_killed():
    script = """if True:
        from judge.sandbox.cell import *
        cell = Cell(Executable(("/bin/sleep", "100")))
        run = cell.start(RunLimits(100, 100))
        print(flush=True)
        run.wait()
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as host:
        host.stdout.readline()
        family = descendants(host.pid)
        host.kill()

    def is_running(pid):
        try:
            return b"\nState:\tZ" not in Path(f"/proc/{pid}/status").read_bytes()
        except OSError:
            return False

    assert len(family) >= 3
    eventually(lambda: not any(map(is_running, family)))
    if hierarchy := find_hierarchy():
        assert not list(hierarchy.memory.glob(f"arena-cell-{host.pid}-*"))
