"""The default validator on large outputs, beside reading and splitting them in plain Python.

Usage: python bench/checking.py [SCALE]. Times are CPU times, the best of three.
"""

import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from judge.checking.compare import compare
from judge.checking.flags import parse_flags

TOLERANCE = 1e-6


def workloads(scale: float) -> Iterator[tuple[str, bytes, bytes, list[str]]]:
    rng = random.Random(1)
    lines = b"".join(b"%d %d\n" % (rng.randrange(10**9), rng.randrange(99)) for _ in range(80_000))
    answer = lines * round(50e6 * scale / len(lines))
    size = f"{len(answer) / 1e6:.0f} MB"
    yield f"{size}, equal bytes", answer, answer, []
    yield f"{size}, spaces for line ends", answer.replace(b"\n", b" "), answer, []
    yield f"{size}, trailing spaces", answer.replace(b"\n", b" \n"), answer, []
    values = [rng.uniform(-1000, 1000) for _ in range(round(1e6 * scale))]
    yield (
        f"{len(values):,} floats",
        b"".join(b"%.7f\n" % value for value in values),
        b"".join(b"%.9f\n" % value for value in values),
        ["float_tolerance", str(TOLERANCE)],
    )


def ours(output: Path, answer: Path, flags: list[str]) -> bool:
    with output.open("rb") as got, answer.open("rb") as wanted:
        return compare(got, wanted, parse_flags(flags)) is None


def plain(output: Path, answer: Path, flags: list[str]) -> bool:
    got, wanted = output.read_bytes().split(), answer.read_bytes().split()
    if not flags:
        return got == wanted
    return all(abs(float(a) - float(b)) <= TOLERANCE for a, b in zip(got, wanted, strict=True))


def best_seconds(accepts: Callable[[], bool]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        assert accepts()
        times.append(time.process_time() - start)
    return min(times)


def main(scale: float) -> None:
    print(f"{'work':32}{'ours, ms':>10}{'split, ms':>11}{'ratio':>7}{'our peak, MB':>14}")
    with tempfile.TemporaryDirectory() as folder:
        output, answer = Path(folder, "output"), Path(folder, "answer")
        for name, got, wanted, flags in workloads(scale):
            output.write_bytes(got)
            answer.write_bytes(wanted)
            fast, slow = (best_seconds(partial(f, output, answer, flags)) for f in (ours, plain))
            tracemalloc.start()
            ours(output, answer, flags)
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            print(f"{name:32}{fast * 1e3:10.0f}{slow * 1e3:11.0f}{slow / fast:7.1f}{peak:14.1f}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 1)
