"""Why a run failed, in words. They are safe to show for a secret test."""

import signal

from judge.problem import MIB
from judge.results import Verdict
from judge.sandbox.records import Limit, Measurement, RunLimits

SIGNALS: dict[int, str] = {
    signal.SIGSEGV: "an invalid memory access, such as an index out of range or a null pointer",
    signal.SIGBUS: "an invalid memory access",
    signal.SIGFPE: "an arithmetic error, such as a division by zero",
    signal.SIGABRT: "an abort, such as a failed assertion or an uncaught exception",
    signal.SIGILL: "an illegal instruction, such as a function that ends without returning a value",
    signal.SIGTRAP: "a trap, such as a function that ends without returning a value",
    signal.SIGPIPE: "writing to a closed pipe",
    signal.SIGSYS: "a system call that is not allowed here",
}


def failure(
    run: Measurement, limits: RunLimits, time_limit: float, subject: str = "The program"
) -> tuple[Verdict, str] | None:
    """None if the program kept to its limits and exited by itself, with whatever code."""
    if run.limit == Limit.MEMORY:
        return Verdict.MLE, f"{subject} needed more than {_size(limits.memory_bytes)} of memory."
    if run.limit == Limit.OUTPUT:
        return Verdict.OLE, f"{subject} wrote more than {_size(limits.output_bytes)}."
    if run.limit == Limit.CPU or run.cpu_seconds > time_limit:
        return Verdict.TLE, f"{subject} used more than {time_limit:g} s of CPU time."
    if run.waiting_for_input:
        return Verdict.TLE, f"{subject} was left waiting for input: did you flush the output?"
    if run.limit == Limit.WALL:
        return Verdict.TLE, f"{subject} had not ended after {limits.wall_seconds:g} s on the clock."
    if run.signal is not None:
        return Verdict.RTE, f"{subject} was stopped by {_signal(run.signal)}."
    return None


def _signal(number: int) -> str:
    name = signal.Signals(number).name if number in list(signal.Signals) else f"signal {number}"
    return f"{SIGNALS[number]} ({name})" if number in SIGNALS else name


def _size(size: int) -> str:
    return f"{size / MIB:g} MiB"
