"""One run of a cell's program, and how its measurement is worked out."""

import os
import signal
import time
from contextlib import suppress
from typing import Self

from judge.sandbox.connection import Connection
from judge.sandbox.folders import Folder
from judge.sandbox.inside import protocol
from judge.sandbox.records import Executable, Limit, Measurement, RunLimits, SandboxError
from judge.sandbox.streams import Capture

_STOPPED_AT = {
    protocol.OUT_OF_CPU: Limit.CPU,
    protocol.OUT_OF_WALL: Limit.WALL,
    protocol.OUT_OF_MEMORY: Limit.MEMORY,
    protocol.OUT_OF_OUTPUT: Limit.OUTPUT,
}
# How far the cgroup's count of CPU time may stray from the processes' own through noise alone.
_CGROUP_NOISE_SECONDS = 0.02
_SUPERVISOR_PATIENCE_SECONDS = 120
_LAST_WORDS_BYTES = 1 << 16


class Run:
    """Its captures and folders stay readable, whatever the cell does next, until it is closed."""

    def __init__(
        self, connection: Connection, executable: Executable, limits: RunLimits, files: list[str]
    ) -> None:
        self.stdout = Capture()
        self.stderr = Capture()
        self.folder = Folder(os.dup(connection.folders[1].number))
        self.feedback = Folder(os.dup(connection.folders[2].number))
        self.has_ended = False
        self._connection = connection
        self._executable = executable
        self._limits = limits
        self._files = files
        self._measurement: Measurement | None = None
        self._started_at = time.monotonic()
        self._counters = self._read_counters()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def fileno(self) -> int:
        """Readable once `wait` would not block."""
        return self._connection.socket.fileno()

    def kill(self) -> None:
        if not self.has_ended:
            with suppress(OSError):
                self._connection.socket.send(protocol.KILL)

    def is_waiting_for_input(self) -> bool:
        """Whether it is blocked reading its standard input at this moment."""
        return self._waiting()[0]

    def stalled_at(self) -> int | None:
        """If every thread is waiting for input, a mark that changes whenever any of them runs."""
        switches = self._waiting()[1]
        return switches if switches >= 0 else None

    def close(self) -> None:
        if not self.has_ended:
            self.kill()
            with suppress(SandboxError):
                self.wait()
        for held in (self.stdout, self.stderr, self.folder, self.feedback):
            held.close()

    def wait(self) -> Measurement:
        if self._measurement:
            return self._measurement
        if self.has_ended or not self._connection.is_alive:
            raise SandboxError("The run's cell failed, or was closed before the run ended.")
        timeout = self._limits.wall_seconds + _SUPERVISOR_PATIENCE_SECONDS
        packet, new_folders = self._connection.receive(timeout)
        self.has_ended = True
        cpu_seconds, out_of_memory = (
            now - before for now, before in zip(self._read_counters(), self._counters, strict=True)
        )
        if packet:
            self._swap_folders(packet[-protocol.RENEWED.size :], new_folders)
            kind, report = packet[:1], packet[1 : -protocol.RENEWED.size]
            if kind == protocol.FAILED:
                reason = report.decode(errors="replace")
                raise SandboxError(f"{self._executable.command[0]} could not be run: {reason}.")
        elif out_of_memory:
            # The kernel chose the supervisor from among many small processes.
            now = time.monotonic()
            wall = now - self._started_at
            report = protocol.REPORT.pack(signal.SIGKILL, 0, 0, wall, now, 0, False, 0)
        else:
            raise self._connection.failure("The sandbox stopped during a run")
        self._measurement = self._measure(report, cpu_seconds, bool(out_of_memory))
        return self._measurement

    def _waiting(self) -> tuple[bool, int]:
        if self.has_ended:
            return False, -1
        return self._connection.ask_if_waiting(_SUPERVISOR_PATIENCE_SECONDS)

    def _read_counters(self) -> tuple[float, int]:
        cgroup = self._connection.cgroup
        return (cgroup.cpu_seconds(), cgroup.times_out_of_memory()) if cgroup else (0, 0)

    def _swap_folders(self, renewed: bytes, new_folders: list[Folder]) -> None:
        folders = self._connection.folders
        folders[0].remove(self._files)
        for index, ours in ((1, self.folder), (2, self.feedback)):
            if protocol.RENEWED.unpack(renewed)[index - 1]:
                folders[index] = new_folders.pop(0)
            else:
                # It was left untouched, and the next run gets it.
                ours.close()

    def _measure(self, report: bytes, cgroup_seconds: float, out_of_memory: bool) -> Measurement:
        status, reason, cpu, wall, ended_at, memory, waiting, overhead = protocol.REPORT.unpack(
            report
        )
        if cgroup_seconds - overhead > cpu + _CGROUP_NOISE_SECONDS:
            cpu = cgroup_seconds - overhead
        code = os.waitstatus_to_exitcode(status)
        limits = self._limits
        limit = _STOPPED_AT.get(reason)
        if out_of_memory or memory > limits.memory_bytes:
            limit, memory = Limit.MEMORY, max(memory, limits.memory_bytes)
        elif (
            code == -signal.SIGXFSZ or max(self.stdout.size, self.stderr.size) > limits.output_bytes
        ):
            limit = Limit.OUTPUT
        elif cpu > limits.cpu_seconds:
            limit = Limit.CPU
        elif code and reason == protocol.NOT_STOPPED and self._was_refused_memory(code):
            limit = Limit.MEMORY
        return Measurement(
            exit_code=code if code >= 0 else None,
            signal=-code if code < 0 else None,
            limit=limit,
            killed=reason == protocol.KILLED and code == -signal.SIGKILL,
            cpu_seconds=max(cpu, 0),
            wall_seconds=wall,
            memory_bytes=memory,
            ended_at=ended_at,
            waiting_for_input=waiting,
            accounting=self._connection.accounting,
        )

    def _was_refused_memory(self, code: int) -> bool:
        """Whether it died of asking for memory that it never got to use."""
        if code == -signal.SIGSYS:
            return True
        if code == -signal.SIGSEGV and self._executable.static_bytes > self._limits.memory_bytes:
            return True
        last_words = self.stderr.tail(_LAST_WORDS_BYTES)
        return any(text.encode() in last_words for text in self._executable.out_of_memory_messages)
