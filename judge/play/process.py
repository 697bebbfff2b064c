"""Keeps a host running beside a worker."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

RESTART_SECONDS = 2
GRACE_SECONDS = 2


class HostProcess:
    def __init__(self, redis_url: str, cache: Path) -> None:
        # Not on the command line, where other users could read Redis's password.
        self._settings = json.dumps([redis_url, str(cache)]).encode() + b"\n"
        self._stopping = threading.Event()
        self._keeper = threading.Thread(target=self._keep, daemon=True)

    def start(self) -> None:
        self._keeper.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._keeper.is_alive():
            self._keeper.join()

    def _keep(self) -> None:
        while not self._stopping.is_set():
            # A socket, since shutting it down reaches the host even if a fork holds a copy.
            ours, theirs = socket.socketpair()
            with ours, theirs:
                ours.sendall(self._settings)
                command = [sys.executable, "-P", "-m", "judge.play"]
                host = subprocess.Popen(command, stdin=theirs.fileno(), start_new_session=True)
                while not self._stopping.wait(RESTART_SECONDS) and host.poll() is None:
                    pass
                ours.shutdown(socket.SHUT_WR)
            with suppress(subprocess.TimeoutExpired):
                host.wait(GRACE_SECONDS)
            host.kill()
            host.wait()
