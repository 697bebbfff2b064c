"""Waits for one run, stops it at a limit, and leaves none of its processes."""

import os
import select
import time

from . import processes, protocol

_SIGKILL = 9
_ALL_CHILDREN = 0x40000000
_BUSY_INTERVAL = 0.02
_IDLE_INTERVAL = 0.1


class Watch:
    def __init__(self, pid: int, streams: list[int], limits: dict[str, float], execs: bool) -> None:
        self.started_at = self.ended_at = time.monotonic()
        self.pid = pid
        self.streams = streams
        self.limits = limits
        self.awaits_exec = execs
        self.status = 0
        self.waiting_for_input = False
        self.reaped_seconds = self.sampled_seconds = 0.0
        self.reaped_bytes = self.sampled_bytes = self.last_total_bytes = 0
        self.page_faults = 0
        # The kernel forgets the time of a child whose parent ignores SIGCHLD.
        self.ever_seen: dict[str, float] = {}

    def wait(self) -> int:
        """Returns why the run was stopped."""
        process = os.pidfd_open(self.pid)
        reason = self._wait_for(process)
        self.ended_at = time.monotonic()
        if reason in (protocol.KILLED, protocol.OUT_OF_WALL):
            self.waiting_for_input = processes.waiting_on(self.streams[0])[0]
        os.close(process)
        try:  # noqa: SIM105
            # From PID 1 of a namespace, this reaches the cell's other processes and no more.
            os.kill(-1, _SIGKILL)
        except ProcessLookupError:
            pass
        self._reap(0)
        return reason

    def _wait_for(self, process: int) -> int:
        deadline = self.started_at + self.limits["wall_seconds"]
        interval = _BUSY_INTERVAL
        while True:
            timeout = max(0, min(interval, deadline - time.monotonic()))
            ready = select.select([process, protocol.CONTROL_FD], [], [], timeout)[0]
            if process in ready:
                return protocol.NOT_STOPPED
            if ready:
                if os.read(protocol.CONTROL_FD, 1) != protocol.IS_WAITING:
                    # A request to kill, or the end of the host.
                    return protocol.KILLED
                answer = protocol.WAITING.pack(*processes.waiting_on(self.streams[0]))
                os.write(protocol.CONTROL_FD, protocol.IS_WAITING + answer)
            before = self.sampled_seconds
            if reason := self._exceeded():
                return reason
            if time.monotonic() >= deadline:
                return protocol.OUT_OF_WALL
            idle = self.sampled_seconds == before
            interval = min(interval * 1.5, _IDLE_INTERVAL) if idle else _BUSY_INTERVAL

    def _exceeded(self) -> int:
        # Until then, the memory that the fork shows is the supervisor's.
        if self.awaits_exec and processes.is_before_exec(self.pid):
            return protocol.NOT_STOPPED
        self.awaits_exec = False
        self._reap(os.WNOHANG)
        seconds, largest, total = processes.usage(int(self.limits["memory_bytes"]), self.ever_seen)
        self.sampled_seconds = max(
            self.sampled_seconds, self.reaped_seconds + seconds, sum(self.ever_seen.values())
        )
        # A total must be seen twice: between vfork and exec, two processes show the same memory.
        self.sampled_bytes = max(self.sampled_bytes, largest, min(total, self.last_total_bytes))
        self.last_total_bytes = total
        if self.sampled_bytes > self.limits["memory_bytes"]:
            return protocol.OUT_OF_MEMORY
        if any(os.fstat(fd).st_size > self.limits["output_bytes"] for fd in self.streams[1:]):
            return protocol.OUT_OF_OUTPUT
        if self.sampled_seconds > self.limits["cpu_seconds"] + _BUSY_INTERVAL:
            return protocol.OUT_OF_CPU
        return protocol.NOT_STOPPED

    def _reap(self, flags: int) -> None:
        while True:
            try:
                pid, status, usage = os.wait4(-1, flags | _ALL_CHILDREN)
            except ChildProcessError:
                return
            if pid == 0:
                return
            if pid == self.pid:
                self.status, self.pid = status, 0
            self.reaped_seconds += usage.ru_utime + usage.ru_stime
            self.reaped_bytes = max(self.reaped_bytes, usage.ru_maxrss * 1024)
            self.page_faults += usage.ru_minflt + usage.ru_majflt
