"""Running one compiler command in a cell, and taking its results out."""

import re
import shutil
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from judge.problem import KIB, MIB
from judge.sandbox.records import Limit, RunLimits
from judge.sandbox.run import Run

MAX_PROGRAM_BYTES = 256 * MIB
MAX_MESSAGE_BYTES = 64 * KIB
SCRATCH_BYTES = 3 * MAX_PROGRAM_BYTES

_TOO_LARGE = f"The compiled program is too large: the limit is {MAX_PROGRAM_BYTES // MIB} MiB."
_TOO_LARGE_SIGNS = ("File size limit exceeded", "File too large", "No space left on device")
COMPILER_OUT_OF_MEMORY = ("out of memory allocating", "virtual memory exhausted")


class CompileError(Exception):
    """The program's own fault. The message is for its author."""


def compile_limits(seconds: float, memory_bytes: int) -> RunLimits:
    # Waiting for a busy machine is not the program's fault, so the clock is generous.
    return RunLimits(seconds, 3 * seconds + 10, memory_bytes, MAX_PROGRAM_BYTES, processes=256)


def failed_with(run: Run, pattern: str) -> bool:
    said = run.stderr.tail(MAX_MESSAGE_BYTES)
    return not run.wait().succeeded and re.search(pattern.encode(), said) is not None


def compiler_message(run: Run, limits: RunLimits) -> str:
    """What the compiler said. Raises `CompileError` if it failed."""
    said = run.stdout.read(MAX_MESSAGE_BYTES + 1) + run.stderr.read(MAX_MESSAGE_BYTES + 1)
    message = said[:MAX_MESSAGE_BYTES].decode(errors="replace").replace("\0", "\ufffd")
    if len(said) > MAX_MESSAGE_BYTES:
        message += f"\n[Cut: only the first {MAX_MESSAGE_BYTES // KIB} KiB are shown.]"
    measured = run.wait()
    if measured.succeeded:
        return message
    reason = ""
    if measured.limit in (Limit.CPU, Limit.WALL):
        reason = f"Compiling took longer than the limit of {limits.cpu_seconds:g} s."
    elif measured.limit == Limit.MEMORY:
        reason = f"Compiling needed more memory than the limit of {limits.memory_bytes // MIB} MiB."
    elif max(run.stdout.size, run.stderr.size) > limits.output_bytes:
        reason = "The compiler printed too many messages."
    elif measured.limit or any(sign in message for sign in _TOO_LARGE_SIGNS):
        reason = _TOO_LARGE
    raise CompileError(f"{reason}\n{message}".strip("\n") or "The compiler failed without a word.")


def collect(run: Run, patterns: Sequence[str], target: Path, prefix: str = "") -> None:
    """Copies the matching regular files under `prefix` out of the run's working folder."""
    room = MAX_PROGRAM_BYTES
    for name in run.folder.names():
        wanted = name.startswith(prefix) and any(fnmatchcase(name, each) for each in patterns)
        if not wanted or not (file := run.folder.open(name)):
            continue
        with file:
            room -= file.seek(0, 2)
            if room < 0:
                raise CompileError(_TOO_LARGE)
            file.seek(0)
            path = target / name.removeprefix(prefix)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as copy:
                shutil.copyfileobj(file, copy, MIB)
