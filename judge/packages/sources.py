"""Lists a folder or a zip as files by path. Nothing is unpacked, and links are resolved here."""

import posixpath
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from judge.packages.report import PackageError
from judge.problem import MIB

MAX_FILES = 100_000
MAX_FILE_BYTES = 512 * MIB
MAX_TOTAL_BYTES = 16 * 1024 * MIB
MAX_LINK_DEPTH = 16
# A lone folder of one of these names is the package's content, not a wrapping.
CONTENT_FOLDERS = {"data"}

Entries = dict[str, Callable[[], bytes]]
Links = dict[str, str]


@contextmanager
def open_entries(path: Path) -> Iterator[Entries]:
    if path.is_dir():
        yield _follow_links(*_list_folder(path))
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, OSError, NotImplementedError, ValueError) as error:
        raise PackageError(path.name, "not a zip file, or a damaged one") from error
    with archive:
        yield _unwrap(_follow_links(*_list_zip(archive)))


def _is_clutter(name: str) -> bool:
    hidden = name.startswith(".") and name != ".timelimit"
    return hidden or name in {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}


def _check_size(path: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise PackageError(path, f"larger than {MAX_FILE_BYTES // MIB} MiB")


def _check_count(path: str, count: int) -> None:
    if count > MAX_FILES:
        raise PackageError(path, f"a package may hold at most {MAX_FILES:,} files")


def _list_folder(root: Path) -> tuple[Entries, Links]:
    entries: Entries = {}
    links: Links = {}
    pending = [("", root)]
    while pending:
        prefix, folder = pending.pop()
        for child in folder.iterdir():
            if _is_clutter(child.name):
                continue
            path, status = prefix + child.name, child.lstat()
            if stat.S_ISLNK(status.st_mode):
                links[path] = str(child.readlink())
            elif stat.S_ISDIR(status.st_mode):
                pending.append((f"{path}/", child))
            elif stat.S_ISREG(status.st_mode):
                entries[path] = partial(_read_file, path, child)
            _check_count(path, len(entries) + len(links))
    return entries, links


def _read_file(path: str, file: Path) -> bytes:
    try:
        _check_size(path, file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise PackageError(path, f"cannot be read: {error.strerror}") from error


def _list_zip(archive: zipfile.ZipFile) -> tuple[Entries, Links]:
    entries: Entries = {}
    links: Links = {}
    total = 0
    for count, member in enumerate(archive.infolist(), 1):
        raw = member.filename.replace("\\", "/")
        path = posixpath.normpath(raw)
        _check_count(path, count)
        if path.startswith("/") or ".." in path.split("/"):
            raise PackageError(raw, "its path leads out of the package")
        if raw.endswith("/") or any(map(_is_clutter, path.split("/"))):
            continue
        _check_size(path, member.file_size)
        total += member.file_size
        if total > MAX_TOTAL_BYTES:
            raise PackageError(path, f"the zip expands past {MAX_TOTAL_BYTES // MIB:,} MiB")
        read = partial(_read_member, path, archive, member)
        if stat.S_ISLNK(member.external_attr >> 16):
            links[path] = read().decode(errors="replace")
        else:
            entries[path] = read
    return entries, links


def _read_member(path: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError) as error:
        raise PackageError(path, f"cannot be unpacked: {error}") from error


def _follow_links(entries: Entries, links: Links) -> Entries:
    """Gives each link, to a file or a folder, the entries of what it names."""
    for _ in range(MAX_LINK_DEPTH):
        waiting: Links = {}
        for path, text in links.items():
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), text))
            if target.startswith("/") or ".." in target.split("/"):
                raise PackageError(path, f"links to {text}, outside the package")
            if target in entries:
                entries[path] = entries[target]
                continue
            inside = [name for name in entries if name.startswith(f"{target}/")]
            unfinished = any(name.startswith(f"{target}/") for name in links if name not in entries)
            if unfinished or not inside:
                waiting[path] = text
                continue
            entries |= {path + name.removeprefix(target): entries[name] for name in inside}
            _check_count(path, len(entries))
        links = waiting
    for path, text in links.items():
        entries[path] = partial(_refuse_link, path, text)
    return entries


def _refuse_link(path: str, text: str) -> bytes:
    raise PackageError(path, f"links to {text}, which is missing or leads back to the link")


def _unwrap(entries: Entries) -> Entries:
    while len(roots := {path.partition("/")[0] for path in entries}) == 1:
        root = roots.pop()
        if root in entries or root in CONTENT_FOLDERS:
            break
        entries = {path.partition("/")[2]: read for path, read in entries.items()}
    return entries
