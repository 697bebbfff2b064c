"""Turns a file or a folder of a package into a `Program`."""

from collections.abc import Callable, Collection
from pathlib import PurePosixPath

from judge.packages.package import Package
from judge.packages.report import PackageError
from judge.problem import Program

SCRIPTS = {"build", "run"}
LANGUAGES = {
    ".ctd": "checktestdata",
    ".py": "python3",
    ".py3": "python3",
    ".c": "c",
    ".cc": "cpp",
    ".cpp": "cpp",
    ".cxx": "cpp",
    ".c++": "cpp",
    ".C": "cpp",
    ".java": "java",
    ".rs": "rust",
    ".go": "go",
    ".kt": "kotlin",
    ".js": "javascript",
}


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
    language = language or detect_language(path, sources)
    files = {}
    for name, source in sources.items():
        content = edit(package.read(source))
        if content.startswith(b"#!") or name.endswith(".sh"):
            content = content.replace(b"\r\n", b"\n")
        files[name] = package.store.put(content)
    if "__main__.py" in files and language != "script":
        entry_point = entry_point or "__main__.py"
    return Program(files, "python3" if language == "python3numpy" else language, entry_point)


def detect_language(path: str, names: Collection[str]) -> str:
    if "__main__.py" in names:
        return "python3"
    if SCRIPTS.intersection(names):
        return "script"
    suffixes = {PurePosixPath(name).suffix for name in names}
    found = sorted({LANGUAGES[suffix] for suffix in suffixes if suffix in LANGUAGES})
    if not found:
        raise UnknownLanguageError(path, "no source file in a known language, and no run script")
    if len(found) > 1:
        raise UnknownLanguageError(path, f"mixes {' and '.join(found)}, and has no build script")
    return found[0]
