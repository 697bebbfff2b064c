"""Turns a fork of the supervisor into the unprivileged, limited process of one run."""

import _signal  # type: ignore[import-not-found]
import os
import resource
import struct

from . import kernel

# What the fork had used before the program began: CPU seconds, memory bytes and page faults.
HEAD_START = struct.Struct("=dqq")
# For this much, malloc makes a mapping of its own, and touches only the first page.
_ALWAYS_MAPPED_BYTES = 64 << 20


def choose_owner() -> tuple[int, int]:
    """The user and group of runs. Under root, each cell gets a host id that nobody else has."""
    if os.getuid() != 0:
        return os.getuid(), os.getgid()
    with open("/proc/self/uid_map", "rb") as ranges:
        mapped = sum(map(int, ranges.read().split()[2::3]))
    # A container may have only 65536 ids. The namespace's number is unique while it lives.
    first, count = (1_900_000_000, 1 << 20) if mapped > 1 << 31 else (60600, 4000)
    number = first + os.stat("/proc/self/ns/pid").st_ino % count
    return number, number


def confine(
    streams: list[int],
    owner: tuple[int, int],
    rlimits: list[tuple[int, tuple[int, int]]],
    ignore_sigpipe: bool,
) -> None:
    os.setpgid(0, 0)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    for kind, values in rlimits:
        resource.setrlimit(kind, values)
    if os.getuid() == 0:
        os.setresgid(owner[1], owner[1], owner[1])
        os.setresuid(owner[0], owner[0], owner[0])
    kernel.drop_capabilities()
    # Without this a process cannot open its own /dev/stdin.
    kernel.set_dumpable(True)
    os.chdir("/tmp")
    _signal.signal(_signal.SIGPIPE, _signal.SIG_IGN if ignore_sigpipe else _signal.SIG_DFL)


def report_head_start(pipe: int) -> None:
    # Before Linux 6.2 the count of resident pages lags by megabytes, until something is unmapped.
    bytes(_ALWAYS_MAPPED_BYTES)
    usage = resource.getrusage(resource.RUSAGE_SELF)
    seconds = usage.ru_utime + usage.ru_stime
    os.write(pipe, HEAD_START.pack(seconds, usage.ru_maxrss * 1024, usage.ru_minflt))
