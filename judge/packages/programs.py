"""Turns a file or a folder of a package into a `Program`."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from judge.languages.detection import detect_language
from judge.languages.registry import SCRIPT, languages
from judge.packages.package import Package
from judge.packages.report import PackageError
from judge.problem import Program

CHECKTESTDATA = "checktestdata"
SHELL_SCRIPT = re.compile(rb"#! ?/(?:usr/)?bin/(?:env )?(?:ba|da)?sh\b")


class UnknownLanguageError(PackageError):
    pass


def read_program(
    package: Package,
    path: str,
    *,
    language: str | None = None,
    entry_point: str | None = None,
    edit: Callable[[bytes], bytes] = bytes,
) -> Program:
    """`edit` rewrites each file, for a format that substitutes constants."""
    if path in package:
        sources = {PurePosixPath(path).name: path}
    else:
        sources = {name: f"{path}/{name}" for name in package.under(path)}
    if not sources:
        raise PackageError(path, "this program is missing")
    files = {name: _with_unix_lines(name, edit(package.read(at))) for name, at in sources.items()}
    language = language_id(language) if language else _detect(path, files)
    if language == SCRIPT and path in package:
        files = {"run": files.popitem()[1]}
    if "__main__.py" in files and language != SCRIPT:
        entry_point = entry_point or "__main__.py"
    return Program({n: package.store.put(each) for n, each in files.items()}, language, entry_point)


def language_id(name: str) -> str:
    """Ours for a name in a package. One that we do not know is kept."""
    return next((each.id for each in languages().values() if name in each.aliases), name)


def _detect(path: str, files: dict[str, bytes]) -> str:
    if language := detect_language(files):
        return language
    if any(name.endswith(".ctd") for name in files):
        return CHECKTESTDATA
    if list(files) == [PurePosixPath(path).name] and SHELL_SCRIPT.match(*files.values()):
        return SCRIPT
    raise UnknownLanguageError(path, "no source file in a known language, and no run script")


def _with_unix_lines(name: str, content: bytes) -> bytes:
    is_script = content.startswith(b"#!") or name.endswith((".sh", ".ctd"))
    return content.replace(b"\r\n", b"\n") if is_script else content
