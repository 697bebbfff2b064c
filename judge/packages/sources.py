"""Lists a folder or a zip as files by path. Nothing is unpacked: files are read in chunks."""

import io
import posixpath
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from judge.packages.entries import (
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_TOTAL_BYTES,
    Entries,
    Links,
    check_count,
    check_link,
    check_path,
    follow_links,
    is_clutter,
    leads_out,
)
from judge.packages.report import PackageError
from judge.problem import KIB, MIB

CHUNK_BYTES = MIB
MAX_LINK_BYTES = 4 * KIB
MAX_INDEX_BYTES = 24 * MIB
# Small files may be as repetitive as they like. A large one that shrinks this much is a bomb.
MAX_RATIO, RATIO_FREE_BYTES = 500, 64 * MIB
# The library unpacks the other methods without a bound on memory.
METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, OSError)
# A lone folder of one of these names is the package's content, not a wrapping.
CONTENT_FOLDERS = {"data"}


class _Archive(io.BufferedReader):
    """The library reads a zip's index in one piece, and keeps an object for each entry."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > MAX_INDEX_BYTES:
            raise PackageError(Path(self.name).name, f"holds more than {MAX_FILES:,} files")
        return super().read(size)


@contextmanager
def open_entries(path: Path) -> Iterator[Entries]:
    if path.is_dir():
        yield follow_links(*_list_folder(path))
        return
    try:
        file = _Archive(io.FileIO(path))
    except OSError as error:
        raise PackageError(path.name, f"cannot be read: {error.strerror}") from error
    with file:
        try:
            archive = zipfile.ZipFile(file)
        except (*ZIP_FAULTS, ValueError) as error:
            raise PackageError(path.name, "not a zip file, or a damaged one") from error
        if sum(member.compress_size for member in archive.infolist()) > path.stat().st_size:
            raise PackageError(path.name, "its files overlap, so it is damaged or a zip bomb")
        yield _unwrap(follow_links(*_list_zip(archive)))


def _check_size(path: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise PackageError(path, f"larger than {MAX_FILE_BYTES // MIB} MiB")


def _list_folder(root: Path) -> tuple[Entries, Links]:
    entries: Entries = {}
    links: Links = {}
    pending = [("", root)]
    while pending:
        prefix, folder = pending.pop()
        for child in folder.iterdir():
            if is_clutter(child.name):
                continue
            path, status = prefix + child.name, child.lstat()
            check_path(path)
            if stat.S_ISLNK(status.st_mode):
                links[path] = str(child.readlink())
            elif stat.S_ISDIR(status.st_mode):
                pending.append((f"{path}/", child))
            elif stat.S_ISREG(status.st_mode):
                entries[path] = partial(_read_file, path, child)
            check_count(path, len(entries) + len(links))
    return entries, links


def _read_file(path: str, file: Path) -> Iterator[bytes]:
    try:
        _check_size(path, file.stat().st_size)
        with file.open("rb") as stream:
            yield from iter(partial(stream.read, CHUNK_BYTES), b"")
    except OSError as error:
        raise PackageError(path, f"cannot be read: {error.strerror}") from error


def _list_zip(archive: zipfile.ZipFile) -> tuple[Entries, Links]:
    entries: Entries = {}
    links: Links = {}
    total = 0
    for count, member in enumerate(archive.infolist(), 1):
        raw = _name(member).replace("\\", "/")
        path = posixpath.normpath(raw)
        check_count(path, count)
        if leads_out(path):
            raise PackageError(raw, "its path leads out of the package")
        if raw.endswith("/") or any(map(is_clutter, path.split("/"))):
            continue
        _check_member(path, member)
        if path in entries or path in links:
            raise PackageError(path, "the zip holds two files of this name")
        total += member.file_size
        if total > MAX_TOTAL_BYTES:
            raise PackageError(path, f"the zip expands past {MAX_TOTAL_BYTES // MIB:,} MiB")
        read = partial(_read_member, path, archive, member)
        if not stat.S_ISLNK(member.external_attr >> 16):
            entries[path] = read
        elif member.file_size > MAX_LINK_BYTES:
            raise PackageError(path, "this link's target is too long")
        else:
            links[path] = b"".join(read()).decode(errors="replace")
            check_link(path, links[path])
    return entries, links


def _name(member: zipfile.ZipInfo) -> str:
    """The zip commands of macOS and Linux write UTF-8 without saying so."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _check_member(path: str, member: zipfile.ZipInfo) -> None:
    check_path(path)
    _check_size(path, member.file_size)
    if member.flag_bits & 1:
        raise PackageError(path, "the zip has a password; save it without one")
    if member.compress_type not in METHODS:
        raise PackageError(path, "packed by an unusual method; save the zip with plain Deflate")
    if member.file_size > max(RATIO_FREE_BYTES, MAX_RATIO * member.compress_size):
        raise PackageError(path, f"expands more than {MAX_RATIO} times, like a zip bomb")


def _read_member(path: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    try:
        with archive.open(member) as stream:
            yield from iter(partial(stream.read, CHUNK_BYTES), b"")
    except (*ZIP_FAULTS, ValueError) as error:
        raise PackageError(path, f"cannot be unpacked: {error}") from error


def _unwrap(entries: Entries) -> Entries:
    while len(roots := {path.partition("/")[0] for path in entries}) == 1:
        root = roots.pop()
        if root in entries or root in CONTENT_FOLDERS:
            break
        entries = {path.partition("/")[2]: read for path, read in entries.items()}
    return entries
