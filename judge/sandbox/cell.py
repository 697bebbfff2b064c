"""A cell holds one program and runs it any number of times, each time from a clean slate."""

import resource
import select
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self
from weakref import WeakSet

from msgspec.structs import asdict

from judge.problem import KIB, MIB
from judge.sandbox.connection import Connection
from judge.sandbox.folders import Folder
from judge.sandbox.records import PROGRAM, Executable, RunLimits, SandboxError
from judge.sandbox.run import Run
from judge.sandbox.seccomp import PHYSICAL_BYTES
from judge.sandbox.streams import Capture, Content, input_stream, shared_pipe

_NO_FILES: Mapping[str, Content] = MappingProxyType({})
# Room in the cgroup for the supervisor, its libraries and the kernel's own records.
_SUPERVISOR_BYTES = 64 * MIB
_OPEN_FILES = 512
_RUNTIME_BYTES = 48 * MIB
# The most that Java accepts.
_MAX_MANAGED_STACK_BYTES = 1024 * MIB


class Cell:
    """It boots in the background, takes one run at a time, and boots again if it has died."""

    def __init__(
        self,
        executable: Executable,
        core: int | None = None,
        low_priority: bool = False,
        scratch_bytes: int = 64 * MIB,
    ) -> None:
        self.executable = executable
        self._scratch_bytes = scratch_bytes
        self._settings: dict[str, object] = {
            "core": core,
            "niceness": 19 if low_priority else 0,
            "scratch_bytes": scratch_bytes,
            "command": executable.command,
            "warm_modules": executable.warm_modules,
        }
        self._current: Run | None = None
        # Earlier runs' output stays charged to the cgroup for as long as a caller holds it.
        self._leavings: WeakSet[Capture | Folder] = WeakSet()
        self._connection: Connection | None = self._connect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._current = None
        if self._connection:
            self._connection.close()
            self._connection = None

    def run(self, limits: RunLimits, args: Sequence[str] = (), **options: Any) -> Run:
        """`start`, then wait."""
        run = self.start(limits, args, **options)
        run.wait()
        return run

    def start(
        self,
        limits: RunLimits,
        args: Sequence[str] = (),
        *,
        stdin: Content | int = b"",
        stdout: int | None = None,
        stderr: int | None = None,
        files: Mapping[str, Content] = _NO_FILES,
        working_files: Mapping[str, Content] = _NO_FILES,
        feedback: Folder | None = None,
        ignore_sigpipe: bool = False,
        own_files: bool = True,
    ) -> Run:
        """Starts a run without waiting for it.

        A descriptor must be a pipe or a socket, and stays the caller's to close. `files` appear
        read-only in `DATA`, `working_files` in the working folder, and the files of an earlier
        run's `feedback` in `FEEDBACK`. Unless `own_files` is false, the working folder also links
        to the program's files.
        """
        connection = self._idle_connection()
        request = {
            "command": [*(_sized(word, limits) for word in self.executable.command), *args],
            "environment": {
                name: _sized(value, limits)
                for name, value in self.executable.environment.items()
                if "{" in value
            },
            "limits": asdict(limits),
            "rlimits": _rlimits(limits),
            "ignore_sigpipe": ignore_sigpipe,
        }
        try:
            if connection.cgroup:
                connection.cgroup.limit_memory(self._memory_cap(limits))
            run = Run(connection, self.executable, limits, list(files))
            streams = [
                input_stream(stdin),
                run.stdout if stdout is None else shared_pipe(stdout),
                run.stderr if stderr is None else shared_pipe(stderr),
            ]
            data, working, new_feedback = connection.folders
            data.fill(files)
            if not own_files:
                working.remove(
                    [path.name for path in Path(self.executable.mounts[PROGRAM]).iterdir()]
                )
            working.fill(working_files)
            for name in feedback.names() if feedback else ():
                assert feedback
                new_feedback.fill({name: feedback.read(name, self._scratch_bytes) or b""})
            connection.send(request, [stream.number for stream in streams])
        except BaseException as error:
            # Its folders may be half filled.
            self.close()
            if isinstance(error, OSError):
                raise SandboxError(f"A run could not be started: {error}.") from error
            raise
        self._leavings.update((run.stdout, run.stderr, run.folder, run.feedback))
        self._current = run
        return run

    def _connect(self) -> Connection:
        try:
            return Connection(self.executable, self._settings)
        except OSError as error:
            raise SandboxError(f"The sandbox could not start: {error}.") from error

    def _idle_connection(self) -> Connection:
        if self._connection and self._connection.is_alive:
            if self._current and not self._current.has_ended:
                raise RuntimeError("A cell takes one run at a time: wait for the last one.")
            self._current = None
            # A supervisor with nothing to do says nothing, so this is the news of its death.
            if self._connection.folders and _is_readable(self._connection):
                self._connection.is_alive = False
        if not (self._connection and self._connection.is_alive):
            self.close()
            self._connection = self._connect()
        self._connection.wait_until_ready()
        return self._connection

    def _memory_cap(self, limits: RunLimits) -> int:
        """Output and scratch files are held in memory, but are not the program's memory."""
        held = sum(leaving.size for leaving in self._leavings if leaving.number >= 0)
        files = 2 * (limits.output_bytes + self._scratch_bytes) + held // MIB * MIB
        return limits.memory_bytes + files + _SUPERVISOR_BYTES


def _sized(word: str, limits: RunLimits) -> str:
    """A managed heap gets what is left after the runtime's own code and tables."""
    memory = limits.memory_bytes
    heap = max(memory - _RUNTIME_BYTES - memory // 32, memory // 4, 8 * MIB)
    stack = min(_stack_bytes(limits) - 2 * MIB, _MAX_MANAGED_STACK_BYTES)
    return word.replace("{heap_mb}", str(heap // MIB)).replace("{stack_kb}", str(stack // KIB))


def _stack_bytes(limits: RunLimits) -> int:
    # Every new thread reserves this much too, and the kernel refuses more than the machine has.
    return min(limits.memory_bytes + MIB, PHYSICAL_BYTES // 2)


def _is_readable(connection: Connection) -> bool:
    poller = select.poll()
    poller.register(connection.socket, select.POLLIN)
    return bool(poller.poll(0))


def _rlimits(limits: RunLimits) -> list[tuple[int, tuple[int, int]]]:
    stack = _stack_bytes(limits)
    wanted = {
        resource.RLIMIT_STACK: stack,
        # One byte more than allowed, so that going over shows.
        resource.RLIMIT_FSIZE: limits.output_bytes + 1,
        resource.RLIMIT_NPROC: limits.processes + 1,
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        # At exactly one byte, the kernel does not even call the host's crash reporter.
        resource.RLIMIT_CORE: 1,
        # Only a backstop: Java, Go and Node reserve far more than they use.
        resource.RLIMIT_AS: PHYSICAL_BYTES + (32 << 30) + limits.processes * stack,
    }
    rlimits = []
    for kind, value in wanted.items():
        ceiling = resource.getrlimit(kind)[1]
        value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        # Programs often raise their own stack limit, and fail if they may not.
        rlimits.append((kind, (value, ceiling if kind == resource.RLIMIT_STACK else value)))
    return rlimits
