"""A package's files by path, the limits on them, and the links among them."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial

from judge.packages.report import PackageError
from judge.problem import MIB

MAX_FILES = 100_000
MAX_FILE_BYTES = 512 * MIB
MAX_TOTAL_BYTES = 16 * 1024 * MIB
MAX_PATH_DEPTH = 32
MAX_NAME_BYTES = 255
MAX_LINK_DEPTH = 16
# Hidden names that mean something: a time limit, and where Polygon keeps statements.
MEANINGFUL = {".timelimit", ".pdf"}
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
NOT_TEXT = re.compile(r"[\x00-\x1f\ud800-\udfff]")

Entry = Callable[[], Iterator[bytes]]
Entries = dict[str, Entry]
Links = dict[str, str]


def is_clutter(name: str) -> bool:
    return name in CLUTTER or (name.startswith(".") and name not in MEANINGFUL)


def check_count(path: str, count: int) -> None:
    if count > MAX_FILES:
        raise PackageError(path, f"a package may hold at most {MAX_FILES:,} files")


def check_path(path: str) -> None:
    parts = path.split("/")
    if NOT_TEXT.search(path):
        raise PackageError(ascii(path[:200]), "this name is not text; rename the file")
    if len(parts) > MAX_PATH_DEPTH or max(len(part.encode()) for part in parts) > MAX_NAME_BYTES:
        raise PackageError(path[:200], "this path is too long")


def paths_under(sorted_paths: list[str], folder: str) -> list[str]:
    """The files at any depth in a folder, relative to it."""
    # "0" is the character after "/".
    start, end = (bisect_left(sorted_paths, folder + bound) for bound in "/0")
    return [path[len(folder) + 1 :] for path in sorted_paths[start:end]]


def follow_links(entries: Entries, links: Links) -> Entries:
    """Gives each link, to a file or a folder, the entries of what it names.

    One that names nothing in the package is refused when it is read.
    """
    targets = {path: link_target(path, text) for path, text in links.items()}
    for _ in range(MAX_LINK_DEPTH):
        files, unresolved = sorted(entries), sorted(targets)
        for path, target in list(targets.items()):
            if target in entries:
                entries[path] = entries[target]
            elif not _holds_any(unresolved, target) and (inside := paths_under(files, target)):
                entries |= {f"{path}/{name}": entries[f"{target}/{name}"] for name in inside}
                check_count(path, len(entries))
            else:
                continue
            del targets[path]
        if len(targets) == len(unresolved):
            break
    return entries | {path: partial(_refuse_link, path, links[path]) for path in targets}


def _holds_any(sorted_paths: list[str], folder: str) -> bool:
    return bisect_left(sorted_paths, f"{folder}/") < bisect_left(sorted_paths, f"{folder}0")


def link_target(path: str, text: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), text))


def leads_out(path: str) -> bool:
    return path.startswith("/") or ".." in path.split("/")


def check_link(path: str, text: str) -> None:
    if leads_out(link_target(path, text)):
        raise PackageError(path, f"links to {text}, outside the package")


def _refuse_link(path: str, text: str) -> Iterator[bytes]:
    check_link(path, text)
    raise PackageError(path, f"links to {text}, which is missing or leads back to the link")
