"""Bytes on their way into and out of a cell. No stored file's own descriptor ever goes in."""

import fcntl
import os
import stat
from pathlib import Path
from typing import BinaryIO

_ALL_SEALS = fcntl.F_SEAL_SEAL | fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_GROW | fcntl.F_SEAL_WRITE


class Descriptor:
    """An open descriptor that closes when it is dropped, if not before."""

    def __init__(self, number: int) -> None:
        self.number = number

    def close(self) -> None:
        if self.number >= 0:
            number, self.number = self.number, -1
            os.close(number)

    def __del__(self) -> None:
        self.close()


class Capture(Descriptor):
    """What a run wrote to one of its streams, held in memory."""

    def __init__(self) -> None:
        super().__init__(os.memfd_create("output"))

    @property
    def size(self) -> int:
        return os.fstat(self.number).st_size

    def read(self, limit: int = -1) -> bytes:
        return os.pread(self.number, self.size if limit < 0 else min(limit, self.size), 0)

    def tail(self, count: int) -> bytes:
        return os.pread(self.number, count, max(0, self.size - count))

    def open(self) -> BinaryIO:
        """A read-only file with an offset of its own."""
        # The program may have been its owner, and changed its mode.
        os.fchmod(self.number, 0o444)
        return Path(f"/proc/self/fd/{self.number}").open("rb")


Content = bytes | Path | Capture


def write_content(descriptor: int, content: Content) -> None:
    if isinstance(content, bytes):
        rest = memoryview(content)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
        return
    with content.open("rb") if isinstance(content, Path) else content.open() as source:
        while os.sendfile(descriptor, source.fileno(), None, 1 << 30):
            pass


def input_stream(source: Content | int) -> Descriptor:
    if isinstance(source, int):
        return shared_pipe(source)
    if isinstance(source, Capture):
        with source.open() as file:
            return Descriptor(os.dup(file.fileno()))
    copy = Descriptor(os.memfd_create("input", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING))
    write_content(copy.number, source)
    fcntl.fcntl(copy.number, fcntl.F_ADD_SEALS, _ALL_SEALS)
    return Descriptor(os.open(f"/proc/self/fd/{copy.number}", os.O_RDONLY))


def shared_pipe(descriptor: int) -> Descriptor:
    mode = os.fstat(descriptor).st_mode
    if stat.S_ISFIFO(mode):
        # So that a run under another user can open /dev/stdin.
        os.fchmod(descriptor, 0o666)
    elif not stat.S_ISSOCK(mode):
        raise ValueError("Only a pipe or a socket may be passed to a run by its descriptor.")
    return Descriptor(os.dup(descriptor))
