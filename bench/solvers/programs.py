"""Timing a package's submissions, each run in a cold process, so that start-up is included."""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.problems.classics import PROBLEMS


@contextmanager
def accepted(problem: str, name: str = "reference.py") -> Iterator[list[str]]:
    """The command that runs an accepted submission."""
    source = PROBLEMS / problem / "submissions/accepted" / name
    if source.suffix == ".py":
        yield [sys.executable, str(source)]
        return
    with tempfile.TemporaryDirectory() as scratch:
        binary = str(Path(scratch, source.stem))
        subprocess.run(["g++", "-O2", "-std=c++20", source, "-o", binary], check=True)
        yield [binary]


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], test: str) -> tuple[str, float]:
    """The output, and the CPU seconds that it took."""
    before = children_cpu_seconds()
    output = subprocess.check_output(command, input=test, text=True)
    return output, children_cpu_seconds() - before
