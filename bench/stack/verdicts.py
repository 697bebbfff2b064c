"""A new Python source on 20 small tests: alone on an idle site, and in a burst."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from bench._report import duration, met, print_table
from bench.engine import dmoj, ours
from bench.engine.workloads import Workload
from bench.stack.sites import Participant, Sites, seconds_for_burst
from judge.grading.engine import Engine
from judge.store import Store
from tests.doubling import DOUBLE, doubling

TESTS, REPEATS, PEOPLE, CORES = 20, 21, 50, 2
WORK = Workload(
    "",
    "python3",
    DOUBLE,
    [(b"%d\n" % n, b"%d\n" % (2 * n)) for n in range(TESTS)],
    None,
    whole=True,
)


def report(sites: Sites, scale: float) -> None:
    print_table(f"Verdicts, at size {scale:g}", ["Work", "Arena", "Target"], _rows(sites, scale))


def _rows(sites: Sites, scale: float) -> Iterator[list[str]]:
    engine_alone, peer = _engines_alone()
    with sites.start() as site:
        # The problem adds a sample of its own.
        problem = site.add_problem(doubling(site.store, tests=TESTS - 1))
        people = [Participant(site, f"person{n}") for n in range(PEOPLE)]
        waits = []
        for _ in range(REPEATS):
            time.sleep(0.5)
            waits.append(people[0].seconds_to_verdict(problem))
        wait, outside = median(waits), median(waits) - engine_alone
        yield ["Submit to verdict, idle", duration(wait), met("300 ms", wait <= 0.3)]
        yield ["Of that, outside the engine", duration(outside), met("100 ms", outside <= 0.1)]

        count = round(1000 * scale)
        rate = count / seconds_for_burst(site, people, problem, count)
        yield [f"A burst of {count:,}", f"{rate:.1f} a second", met("10", rate >= 10)]
    if peer:
        # As if DMOJ's cores never slowed each other, and its site and queue cost nothing.
        ratio = rate / (CORES / peer)
        name = f"Against DMOJ's engine alone, at {CORES / peer:.2f} a second"
        yield [name, f"{ratio:.1f} ×", met("5 ×", ratio >= 5)]


def _engines_alone() -> tuple[float, float | None]:
    def whole(run: Callable[[], list[float]], repeats: int) -> float:
        return median(moments[-1] - moments[0] for moments in (run() for _ in range(repeats)))

    core, command = max(os.sched_getaffinity(0)), dmoj.find_command()
    with tempfile.TemporaryDirectory() as name, Engine(Store(Path(name)), core=core) as engine:
        own = whole(lambda: ours.run(engine, WORK), REPEATS)
        return own, whole(lambda: dmoj.run(command, Path(name), WORK, core), 3) if command else None
