"""A Redis that only this user can reach, and that saves nothing."""

import os
import re
import shutil
import socket
import stat
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from click import ClickException

from arena import environment
from arena.server.children import Child, stop

SOCKET = environment.SOCKETS / "redis.sock"
START_SECONDS = 30
OLDEST_VERSION = 7


def find_redis() -> str:
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if program is None:
        raise ClickException("Redis is not installed. To fix it: sudo apt install redis-server")
    said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    if (version := re.search(r"v=(\d+)", said)) and int(version[1]) < OLDEST_VERSION:
        raise ClickException(
            f"{program} is version {version[1]}. Install Redis {OLDEST_VERSION} or later, "
            "or name one in ARENA_REDIS_URL."
        )
    return program


@contextmanager
def private_redis() -> Iterator[Child]:
    options = ["--port", "0", "--unixsocket", str(SOCKET), "--unixsocketperm", "600"]
    options += ["--save", "", "--dir", str(SOCKET.parent), "--logfile", "redis.log"]
    # Redis looks at blocked clients' timeouts this many times a second.
    child = Child("Redis", [find_redis(), *options, "--hz", "20"])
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
