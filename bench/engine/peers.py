"""Arena, DMOJ and bare spawns on the same work, with every limit and all isolation on."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from bench._report import duration, met, print_table
from bench.engine import bare, dmoj, ours
from bench.engine.options import Options
from bench.engine.workloads import Workload, workloads
from judge.grading.engine import Engine

NEW_SOURCES = 3
HEADINGS = ["Work", "Bare", "DMOJ", "Arena", "Arena / bare", "DMOJ / Arena", "Target"]


def report(engine: Engine, options: Options) -> None:
    if not dmoj.find_command():
        print(dmoj.INSTALL)
    for scale in options.scales:
        print_table(f"Beside DMOJ, at size {scale:g}", HEADINGS, _rows(engine, options, scale))


def _rows(engine: Engine, options: Options, scale: float) -> Iterator[list[str]]:
    command = None if options.alone else dmoj.find_command()
    for work in workloads(scale):
        if options.only.lower() not in work.name.lower():
            continue
        with tempfile.TemporaryDirectory() as name:
            folder, core = Path(name), options.core
            floor = _cost(work, partial(bare.run, folder, work, core))
            own = _cost(work, partial(ours.run, engine, work))
            peer = _cost(work, partial(dmoj.run, command, folder, work, core)) if command else None
        ratios = [f"{own / floor:.2f}", f"{peer / own:.2f}" if peer else "-"]
        judged = peer and work.target and scale == 1
        target = met(f"{work.target:g}", peer / own >= work.target) if judged else ""
        yield [work.name, *map(duration, (floor, peer, own)), *ratios, target]


def _cost(work: Workload, run: Callable[[], list[float]]) -> float:
    """The median for a whole new source, or else from one test's end to the next one's."""
    if work.whole:
        return statistics.median(m[-1] - m[0] for m in (run() for _ in range(NEW_SOURCES)))
    return statistics.median(after - before for before, after in pairwise(run()[1:])) / work.parts
