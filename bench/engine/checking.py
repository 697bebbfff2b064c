"""The default validator alone, beside splitting both files in plain Python, and its memory."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench._report import duration, print_table
from bench.engine.options import Options
from bench.engine.workloads import TOLERANCE, large_outputs
from judge.checking.compare import compare
from judge.checking.flags import parse_flags
from judge.grading.engine import Engine


def report(engine: Engine, options: Options) -> None:
    headings = ["Work", "Splitting", "Arena", "Splitting / Arena", "Arena's peak memory"]
    rows = (row for scale in options.scales for row in _rows(engine, scale))
    print_table("Comparing outputs, in CPU time", headings, rows)


def _rows(engine: Engine, scale: float) -> Iterator[list[str]]:
    for work in large_outputs(scale):
        given, wanted = work.tests[0]
        count, _, text = given.partition(b"\n")
        paths = [engine.store.path(engine.store.put(each)) for each in (text * int(count), wanted)]
        flags = ["float_tolerance", str(TOLERANCE)] if work.checking == "floats" else []
        own, plain = (_best_seconds(partial(way, *paths, flags)) for way in (_compare, _split))
        tracemalloc.start()
        _compare(*paths, flags)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield [
            work.name,
            duration(plain),
            duration(own),
            f"{plain / own:.1f}",
            f"{peak / 1e6:.1f} MB",
        ]


def _compare(output: Path, answer: Path, flags: list[str]) -> bool:
    with output.open("rb") as got, answer.open("rb") as wanted:
        return compare(got, wanted, parse_flags(flags)) is None


def _split(output: Path, answer: Path, flags: list[str]) -> bool:
    got, wanted = output.read_bytes().split(), answer.read_bytes().split()
    if not flags:
        return got == wanted
    return all(abs(float(a) - float(b)) <= TOLERANCE for a, b in zip(got, wanted, strict=True))


def _best_seconds(accepts: Callable[[], bool]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        assert accepts()
        times.append(time.process_time() - start)
    return min(times)
