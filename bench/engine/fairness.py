"""The spread of the time charged for a fixed 1 s of work, idle and with every core busy."""

import os
import statistics
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from bench._report import duration, met, print_table
from bench.engine import ours
from bench.engine.options import Options
from bench.engine.workloads import PYTHON_SUM, Workload
from judge.grading.engine import Engine

RUNS = 12
TARGET = 0.03
TRIAL_STEPS = 10**8
# Each step needs the one before, so the compiler cannot shorten the loop.
COUNTING = r"""
#include <cstdio>
int main() {
    unsigned long steps, x = 1;
    scanf("%lu", &steps);
    while (steps--) x = (x ^ x >> 29) * 6364136223846793005UL + 1;
    return x == 0;
}
"""


def report(engine: Engine, options: Options) -> None:
    headings = ["Machine", "Median", "Against idle", "Deviation", "Slowest / quickest", "Target"]
    print_table("Charged time of a fixed 1 s program", headings, _rows(engine, options.core))


def _rows(engine: Engine, core: int) -> Iterator[list[str]]:
    steps = round(TRIAL_STEPS / min(_charged(engine, TRIAL_STEPS, 3)))
    cores = os.sched_getaffinity(0)
    idle = None
    for name, busy in (
        ("Idle", set()),
        ("Other cores grading", cores - {core}),
        ("Its own core grading too", cores),
    ):
        with _grading_on(engine, busy):
            times = _charged(engine, steps, RUNS)
        median = statistics.median(times)
        idle = idle or median
        deviation, shift = statistics.stdev(times) / median, median / idle - 1
        figures = [f"{shift:+.1%}", f"{deviation:.1%}", f"{max(times) / min(times):.3f}"]
        yield [name, duration(median), *figures, met("3%", max(deviation, abs(shift)) <= TARGET)]


def _charged(engine: Engine, steps: int, runs: int) -> list[float]:
    problem = ours.problem(engine, Workload("", "cpp", COUNTING, [(b"%d" % steps, b"")], None))
    program = ours.program(engine, "cpp", COUNTING)
    return [engine.run(problem, program, problem.tests[0]).cpu_seconds for _ in range(runs)]


@contextmanager
def _grading_on(engine: Engine, cores: set[int]) -> Iterator[None]:
    """New sources with many small tests: the most forks and cells that a judge ever makes."""
    done = threading.Event()
    work = Workload("", "python3", PYTHON_SUM, [(b"1 2", b"3")] * 20, None, whole=True)

    def grade(core: int) -> None:
        with Engine(engine.store, core=core) as other:
            while not done.is_set():
                ours.run(other, work)

    with ExitStack() as threads:
        for core in cores:
            thread = threading.Thread(target=grade, args=(core,))
            thread.start()
            threads.callback(thread.join)
        threads.callback(done.set)
        yield
