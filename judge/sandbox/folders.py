"""The host's access to a cell's folders. What a run left there is never trusted."""

import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from judge.sandbox.streams import Content, Descriptor, write_content

_MAX_DEPTH = 32
_NO_LINK = os.O_PATH | os.O_NOFOLLOW


class Folder(Descriptor):
    """Once closed, it is empty."""

    @property
    def size(self) -> int:
        usage = os.fstatvfs(self.number)
        return (usage.f_blocks - usage.f_bfree) * usage.f_frsize

    def names(self) -> list[str]:
        """The regular files, with those in subfolders, by relative path."""
        return sorted(_walk(self.number, "")) if self.number >= 0 else []

    def read(self, name: str, limit: int, offset: int = 0) -> bytes | None:
        if not (file := self.open(name)):
            return None
        with file:
            size = os.fstat(file.fileno()).st_size
            return os.pread(file.fileno(), max(0, min(limit, size - offset)), offset)

    def open(self, name: str) -> BinaryIO | None:
        """None unless it is a regular file, reached without following a link."""
        found: Descriptor = self
        try:
            for part in _parts(name):
                found = Descriptor(os.open(part, _NO_LINK, dir_fd=found.number))
            if stat.S_ISREG(os.fstat(found.number).st_mode):
                return Path(f"/proc/self/fd/{found.number}").open("rb")
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            return None
        except OSError:
            if self.number >= 0:
                raise
        return None

    def fill(self, files: Mapping[str, Content]) -> None:
        """Only between runs. The files belong to the folder's owner and replace any links."""
        if not files:
            return
        status = os.fstat(self.number)
        for name, content in files.items():
            *parents, last = _parts(name)
            folder: Descriptor = self
            for part in parents:
                with suppress(FileNotFoundError, IsADirectoryError):
                    os.unlink(part, dir_fd=folder.number)
                with suppress(FileExistsError):
                    os.mkdir(part, dir_fd=folder.number)
                folder = Descriptor(os.open(part, os.O_NOFOLLOW, dir_fd=folder.number))
                _hand_over(folder, status)
            with suppress(FileNotFoundError):
                os.unlink(last, dir_fd=folder.number)
            flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
            file = Descriptor(os.open(last, flags, dir_fd=folder.number))
            write_content(file.number, content)
            _hand_over(file, status)

    def remove(self, names: list[str]) -> None:
        """Undoes `fill`, in a folder that runs cannot write."""
        for name in names:
            with suppress(FileNotFoundError):
                os.unlink(name, dir_fd=self.number)
        parents = {parent for name in names for parent in PurePosixPath(name).parents[:-1]}
        for parent in sorted(parents, reverse=True):
            with suppress(FileNotFoundError):
                os.rmdir(parent, dir_fd=self.number)


def _hand_over(file: Descriptor, folder: os.stat_result) -> None:
    os.fchmod(file.number, 0o755)
    os.fchown(file.number, folder.st_uid, folder.st_gid)


def _parts(name: str) -> list[str]:
    parts = name.split("/")
    if {"", ".", ".."}.intersection(parts):
        raise ValueError(f"{name!r} is not a plain relative path.")
    return parts


def _walk(parent: int, prefix: str, name: str = ".") -> list[str]:
    names = []
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        folder = Descriptor(os.open(name, os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent))
        for entry in list(os.scandir(folder.number)):
            if entry.is_file(follow_symlinks=False):
                names.append(prefix + entry.name)
            elif entry.is_dir(follow_symlinks=False) and prefix.count("/") < _MAX_DEPTH:
                names += _walk(folder.number, f"{prefix}{entry.name}/", entry.name)
    return names
