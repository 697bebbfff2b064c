"""Machines made of a network and a mount namespace. The host's own are never changed."""

import ctypes
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

CLONE_FS, CLONE_NEWNS, CLONE_NEWNET = 0x200, 0x20000, 0x40000000
_libc = ctypes.CDLL(None, use_errno=True)


def run(command):
    subprocess.run(command.split(), check=True)


class Machine:
    """Raises `PermissionError` unless we are root. It ends with its last process."""

    def __init__(self):
        with _coming_back():
            _check(_libc.unshare(CLONE_NEWNS | CLONE_NEWNET))
            run("mount --make-rprivate /")
            run("ip link set lo up")
            self._namespaces = _open_namespaces()
        # As `ip` takes it.
        self.network = f"/proc/{os.getpid()}/fd/{self._namespaces[0]}"

    @contextmanager
    def inside(self):
        """Moves this thread there, with the threads and processes that it starts."""
        with _coming_back():
            _enter(self._namespaces)
            yield

    def close(self):
        for descriptor in self._namespaces:
            os.close(descriptor)


@contextmanager
def _coming_back():
    home = _open_namespaces()
    try:
        yield
    finally:
        _enter(home)
        for descriptor in home:
            os.close(descriptor)


def _open_namespaces():
    return [os.open(f"/proc/thread-self/ns/{kind}", os.O_RDONLY) for kind in ("net", "mnt")]


def _enter(namespaces):
    folder = Path.cwd()
    # A thread cannot change its mounts while it shares a working folder with others.
    _check(_libc.unshare(CLONE_FS))
    for descriptor in namespaces:
        _check(_libc.setns(descriptor, 0))
    os.chdir(folder)


def _check(status):
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
