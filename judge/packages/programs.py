"""Turns a file or a folder of a package into a `Program`."""

import ast
import codecs
import re
import warnings
from collections.abc import Callable
from pathlib import PurePosixPath

from judge.languages.detection import detect_language
from judge.languages.registry import SCRIPT, languages
from judge.packages.package import Package
from judge.packages.report import PackageError
from judge.problem import KIB, Program

CHECKTESTDATA = "checktestdata"
PYTHON_2_HINT = re.compile(rb"\bprint +[\w\"'>-]|\braw_input\(|\bxrange\(")
MAX_PARSED_BYTES = 128 * KIB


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


def with_headers(package: Package, program: Program, paths: list[str]) -> Program:
    """Those of the paths that are headers or Python modules join a program that can use them."""
    suffixes = {"cpp": (".h", ".hpp"), "c": (".h",), "python3": (".py",)}.get(program.language, ())
    wanted = (path for path in paths if path.endswith(suffixes) and path in package)
    shared = {PurePosixPath(path).name: package.put(path) for path in wanted}
    entry_point = next(iter(program.files)) if shared and suffixes == (".py",) else None
    return Program(shared | program.files, program.language, entry_point)


def language_id(name: str) -> str:
    """Ours for a name in a package. One that we do not know is kept."""
    return next((each.id for each in languages().values() if name in each.aliases), name)


def _detect(path: str, files: dict[str, bytes]) -> str:
    if language := detect_language(files):
        if language == "python3" and any(map(_is_python_2, files.values())):
            raise UnknownLanguageError(path, "it is in Python 2")
        return language
    if any(name.endswith(".ctd") for name in files):
        return CHECKTESTDATA
    if path.endswith(".sh") and list(files) == [PurePosixPath(path).name]:
        return SCRIPT
    raise UnknownLanguageError(path, "no source file in a known language, and no run script")


def _is_python_2(source: bytes) -> bool:
    """Legacy packages give both Pythons one extension."""
    if not PYTHON_2_HINT.search(source):
        return False
    return (source.startswith(b"#!") and b"python2" in source.partition(b"\n")[0]) or (
        len(source) < MAX_PARSED_BYTES and not _parses(source)
    )


def _parses(source: bytes) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return False
    return True


def _with_unix_lines(name: str, content: bytes) -> bytes:
    """A shell trips over CRLF, and javac over a byte order mark. Data files keep their bytes."""
    text = content.removeprefix(codecs.BOM_UTF8)
    is_source = text.startswith(b"#!") or name.endswith((".sh", ".ctd", *_source_endings()))
    return text.replace(b"\r\n", b"\n") if is_source else content


def _source_endings() -> list[str]:
    return [ending for each in languages().values() for ending in each.extensions]
