"""Processes that are restarted when they die, and that cannot outlive their parent."""

import ctypes
import logging
import os
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

log = logging.getLogger(__name__)

PR_SET_PDEATHSIG = 1
LONGEST_PAUSE_SECONDS = 10
# A process that has lasted this long was healthy, and is restarted at once.
STEADY_SECONDS = 10


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: dict[str, str] | None = None
    descriptors: tuple[int, ...] = ()
    grace_seconds: float = 3

    process: subprocess.Popen[bytes] | None = None
    _started_at: float = 0
    _restart_at: float = 0
    _pause: float = 0

    def start(self) -> subprocess.Popen[bytes]:
        self._started_at = time.monotonic()
        # In a session of its own, so that Ctrl-C reaches only us and we stop things in order.
        self.process = subprocess.Popen(
            self.command,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            pass_fds=self.descriptors,
            start_new_session=True,
            preexec_fn=partial(_die_with, os.getpid()),
        )
        return self.process

    def keep_alive(self) -> None:
        now = time.monotonic()
        if self.process is None:
            if now >= self._restart_at:
                self.start()
        elif (status := self.process.poll()) is not None:
            steady = now - self._started_at >= STEADY_SECONDS
            self._pause = 0 if steady else min(2 * self._pause + 0.25, LONGEST_PAUSE_SECONDS)
            self.process, self._restart_at = None, now + self._pause
            log.warning("The %s ended with status %d; restarting it", self.name, status)


def stop(children: Sequence[Child]) -> None:
    running = [(child.process, child.grace_seconds) for child in children if child.process]
    began = time.monotonic()
    for process, _ in running:
        process.terminate()
    for process, grace in running:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, began + grace - time.monotonic()))
        process.kill()
        process.wait()


def _die_with(parent: int) -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)
