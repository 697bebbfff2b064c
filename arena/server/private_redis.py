"""A Redis that only this user can reach, and that saves nothing."""

import os
import shutil
import socket
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager

from click import ClickException

from arena import environment
from arena.server.children import Child, stop

SOCKET = environment.SOCKETS / "redis.sock"
START_SECONDS = 30


@contextmanager
def private_redis() -> Iterator[Child]:
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if program is None:
        raise ClickException("Redis is not installed. Run: sudo apt-get install redis-server")
    options = ["--port", "0", "--unixsocket", str(SOCKET), "--unixsocketperm", "600"]
    options += ["--save", "", "--dir", str(SOCKET.parent), "--logfile", "redis.log"]
    # Redis looks at blocked clients' timeouts this many times a second.
    child = Child("Redis", [program, *options, "--hz", "20"])
    with _socket_folder():
        try:
            _wait_until_listening(child)
            yield child
        finally:
            stop([child])


@contextmanager
def _socket_folder() -> Iterator[None]:
    folder = SOCKET.parent
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid() or found.st_mode != stat.S_IFDIR | 0o700:
        raise ClickException(f"{folder} is not a private folder of yours. Remove it.")
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _wait_until_listening(child: Child) -> None:
    process = child.start()
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket(socket.AF_UNIX) as probe:
            if probe.connect_ex(str(SOCKET)) == 0:
                return
        time.sleep(0.01)
    log = SOCKET.with_name("redis.log")
    raise ClickException(f"Redis did not start. {log.read_text() if log.exists() else ''}")
