"""Reads a built-in name, a folder or a zip into a `Problem`.

Each module in `formats/` is a reader. It exports `TITLE`, `PRECEDENCE` (the lowest is asked
first), `recognises(package)` and `read(package)`.
"""

import pkgutil
import re
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import Protocol, cast

from judge.packages import formats
from judge.packages.entries import Entries, paths_under
from judge.packages.letter_case import in_usual_case
from judge.packages.package import Package
from judge.packages.report import PackageError, Report
from judge.packages.sources import open_entries
from judge.problem import Problem
from judge.store import Store

__all__ = [
    "PackageError",
    "Report",
    "SeveralProblemsError",
    "builtin_names",
    "locate",
    "read_package",
]

BUILTIN_FOLDER = Path(__file__).parents[2] / "problems"

MARKER = re.compile(
    r"(?:(.+?)/)??(?:problem\.(?:yaml|xml)|domjudge-problem\.ini|problem_statement/.+)"
)


class SeveralProblemsError(PackageError):
    def __init__(self, file: str, folders: list[str]) -> None:
        super().__init__(file, f"holds {len(folders)} problems: {', '.join(folders[:30])}")
        self.folders = folders


class Reader(Protocol):
    TITLE: str
    PRECEDENCE: int

    def recognises(self, package: Package) -> bool: ...

    def read(self, package: Package) -> Problem: ...


def builtin_names() -> list[str]:
    return sorted(path.parent.name for path in BUILTIN_FOLDER.glob("*/problem.yaml"))


def locate(source: str | Path) -> Path:
    """A string is a built-in name before it is a path, so `./feed` names a local folder."""
    if source in builtin_names():
        return BUILTIN_FOLDER / source
    if not Path(source).exists():
        names = ", ".join(builtin_names())
        raise PackageError(str(source), f"not a folder, a zip or a built-in problem ({names})")
    return Path(source).resolve()


def read_package(
    source: str | Path, store: Store, name: str = "", part: str = ""
) -> tuple[Problem, Report]:
    """Puts the problem's files in the store. `name` defaults to the folder's or the zip's.

    `part` is one of the folders that a `SeveralProblemsError` lists.
    """
    path = locate(source)
    with open_entries(path) as listed:
        entries = in_usual_case(listed)
        parts = [part] if part else _problem_folders(entries)
        if len(parts) > 1:
            raise SeveralProblemsError(name or path.name, parts)
        if parts:
            inside = paths_under(sorted(entries), parts[0])
            entries = {each: entries[f"{parts[0]}/{each}"] for each in inside}
        package = Package(name or (path.name if path.is_dir() else path.stem), entries, store)
        readers = _readers()
        for reader in readers:
            if reader.recognises(package):
                return reader.read(package), package.report(reader.TITLE)
    known = "; ".join(reader.TITLE for reader in readers)
    raise PackageError(name or path.name, f"not a problem in a known format ({known})")


def _problem_folders(entries: Entries) -> list[str]:
    """None if the package itself is the problem."""
    matches = filter(None, map(MARKER.fullmatch, entries))
    found = {match[1] or "" for match in matches}
    outermost = (f for f in found if found.isdisjoint(map(str, PurePosixPath(f).parents)))
    return [] if "" in found else sorted(outermost)


def _readers() -> list[Reader]:
    modules = pkgutil.iter_modules(formats.__path__, f"{formats.__name__}.")
    readers = [cast(Reader, import_module(module.name)) for module in modules]
    return sorted(readers, key=lambda reader: reader.PRECEDENCE)
