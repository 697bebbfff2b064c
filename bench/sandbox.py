"""What the sandbox itself costs: a run, a cell's boot and a compilation, against bare spawns."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench._report import duration, print_table
from judge.languages.builder import Builder
from judge.languages.detection import source_name
from judge.problem import Program
from judge.sandbox.cell import Cell
from judge.sandbox.cgroups import accounting_mode
from judge.sandbox.records import PROGRAM, Executable, RunLimits
from judge.store import Store

LIMITS = RunLimits(cpu_seconds=10, wall_seconds=30)
GIVEN = b"20 22\n"
SOURCES = {
    "C++": (
        "cpp",
        "#include <bits/stdc++.h>\n"
        "int main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n// ",
    ),
    "Python": ("python3", "print(sum(map(int, input().split())))\n# "),
    "NumPy": ("python3", "import numpy\nprint(numpy.array(input().split(), dtype=int).sum())\n# "),
}


def main() -> None:
    core = max(os.sched_getaffinity(0))
    headings = [
        "Language",
        "Compile",
        "Boot and first run",
        "Run",
        "Charged",
        "Bare spawn",
        "Ratio",
    ]
    with tempfile.TemporaryDirectory() as folder:
        print_table(f"The sandbox, {accounting_mode()}", headings, rows(Store(Path(folder)), core))


def rows(store: Store, core: int) -> Iterator[list[str]]:
    with Builder(store, core=core) as builder:
        for name, (language, source) in SOURCES.items():
            build = partial(build_anew, builder, store, language, source)
            executable = build()
            compiling = median_seconds(build, 5)
            boot = median_seconds(partial(boot_and_run, executable, core), 7)
            with Cell(executable, core) as cell:
                each = median_seconds(partial(run, cell), 200)
                charged = statistics.median(run(cell) for _ in range(20))
            bare = median_seconds(partial(spawn, executable), 7)
            figures = map(duration, (compiling, boot, each, charged, bare))
            yield [name, *figures, f"{each / bare:.2f}"]


def build_anew(builder: Builder, store: Store, language: str, source: str) -> Executable:
    text = (source + os.urandom(8).hex()).encode()
    build = builder.build(Program({source_name(language, text): store.put(text)}, language))
    assert build.executable, build.message
    return build.executable


def boot_and_run(executable: Executable, core: int) -> None:
    with Cell(executable, core) as cell:
        run(cell)


def run(cell: Cell) -> float:
    with cell.run(LIMITS, stdin=GIVEN) as finished:
        assert finished.stdout.read().strip() == b"42"
        return finished.wait().cpu_seconds


def spawn(executable: Executable) -> None:
    path = executable.command[0].replace(PROGRAM, executable.mounts[PROGRAM], 1)
    command = [path] if executable.warm_modules is None else [sys.executable, path]
    subprocess.run(command, input=GIVEN, capture_output=True, check=True)


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


if __name__ == "__main__":
    main()
