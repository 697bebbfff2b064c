"""How long the offline commands take on the smallest work, once their caches are filled."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from bench._report import duration, met, print_table
from bench.engine.options import Options
from judge.grading.engine import Engine
from judge.packages import builtin_names, locate

TARGET_SECONDS = 0.25
REPEATS = 7
ARENA = Path(sys.executable).with_name("arena")


def report(_engine: Engine, options: Options) -> None:
    headings = ["Command", "Time", "Against `python -c pass`", "Target"]
    print_table("Start-up", headings, _rows(options))


def _rows(options: Options) -> Iterator[list[str]]:
    floor = _seconds([sys.executable, "-c", "pass"], Path("/dev/null"))
    for name in sorted({"feed", "typos", "alignment"} & {*builtin_names()}):
        given = min((locate(name) / "data/sample").glob("*.in"))
        answer = given.with_suffix(".ans")
        source = locate(name) / "submissions/accepted/reference.py"
        commands: dict[str, list[str | Path]] = {
            f"judge {name}, one sample": ["judge", name, source, "-t", f"sample/{given.stem}"],
            f"solve {name}": ["solve", name],
            f"check {name}, with an answer": ["check", name, given, answer, answer],
            f"check {name}, without": ["check", name, given, answer],
        }
        for label, arguments in commands.items():
            if options.only in label:
                seconds = _seconds([ARENA, *arguments], given)
                target = met(duration(TARGET_SECONDS), seconds <= TARGET_SECONDS)
                yield [label, duration(seconds), f"{seconds / floor:.1f}", target]


def _seconds(command: list[str | Path], given: Path) -> float:
    times = []
    for _ in range(1 + REPEATS):
        with given.open() as stdin:
            start = time.perf_counter()
            subprocess.run(command, stdin=stdin, stdout=subprocess.DEVNULL, check=True)
            times.append(time.perf_counter() - start)
    return statistics.median(times[1:])
