"""The floor: a workload's programs started on one core with no sandbox, and nothing compared."""

import os
import subprocess
import sys
import time
from pathlib import Path

from bench.engine import workloads
from bench.engine.workloads import Workload

COMPILER = ["g++", "-std=gnu++20", "-O2", "-static", "-w", "-x", "c++", "-", "-o"]


def run(folder: Path, work: Workload, core: int) -> list[float]:
    """When work began, and when each test ended."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        return _run(folder, work)
    finally:
        os.sched_setaffinity(0, allowed)


def _run(folder: Path, work: Workload) -> list[float]:
    given, output = folder / "input", folder / "output"
    helper: list[str | Path] = []
    if work.checking == "interactor":
        helper = _build(folder / "helper", "cpp", workloads.CPP_INTERACTOR.replace("ACCEPTED", "0"))
    elif work.checking == "validator":
        source = workloads.PYTHON_VALIDATOR.replace("OUTPUT", "open(sys.argv[2])")
        helper = _build(folder / "helper", "python3", source.replace("ACCEPTED", "0"))
    moments = [time.perf_counter()]
    command = _build(folder / "program", work.language, work.source)
    for content, _ in work.tests:
        given.write_bytes(content)
        if work.checking == "interactor":
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
                subprocess.check_call([*helper, given], stdin=other.stdout, stdout=other.stdin)
        else:
            with given.open() as stdin, output.open("w") as stdout:
                subprocess.check_call(command, stdin=stdin, stdout=stdout)
            if helper:
                subprocess.check_call([*helper, given, output])
        moments.append(time.perf_counter())
    return moments


def _build(path: Path, language: str, source: str) -> list[str | Path]:
    if language == "cpp":
        subprocess.run([*COMPILER, path], input=source, text=True, check=True)
        return [path]
    path.write_text(source)
    return [sys.executable, path]
