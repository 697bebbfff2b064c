"""From a submitted file to the program that is built, with the problem's included files."""

import codecs
import re
from pathlib import PurePosixPath

from msgspec.structs import replace

from judge.languages.detection import source_name
from judge.languages.registry import language
from judge.problem import KIB, Problem, Program
from judge.store import Hash

PLAIN_STEM = re.compile(r"[A-Za-z]\w{0,99}", re.ASCII)


class SourceError(ValueError):
    """Its text is for the submitter."""


def clean_source(raw: bytes, limit: int) -> bytes:
    """Drops what editors add unasked. Other bytes stay, whatever their encoding."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = raw.decode("utf-16", errors="replace").encode()
    if b"\0" in raw:
        raise SourceError("This is not a text file. Submit your source code, saved as UTF-8.")
    source = b"\n".join(raw.removeprefix(codecs.BOM_UTF8).splitlines()) + b"\n"
    if source.isspace():
        raise SourceError("The source is empty.")
    if len(source) - 1 > limit:
        raise SourceError(f"The source is too long: this problem allows {limit / KIB:g} KiB.")
    return source


def submitted_name(problem: Problem, language_id: str, source: bytes, file_name: str = "") -> str:
    """A problem's driver is the main file, and finds the source by the name it was given."""
    name = PurePosixPath(source_name(language_id, source, file_name))
    if name.stem != "main" or not _has_driver(included_files(problem, language_id)):
        return name.name
    stem = PurePosixPath(file_name).stem
    return name.with_stem(
        stem if PLAIN_STEM.fullmatch(stem) and stem != "main" else "solution"
    ).name


def included_files(problem: Problem, language_id: str) -> dict[str, Hash]:
    return problem.included_files.get(language_id) or problem.included_files.get("default", {})


def with_included_files(problem: Problem, program: Program) -> Program:
    included = included_files(problem, program.language)
    if not included:
        return program
    entry_point = program.entry_point
    if len(program.files) == 1 and not (entry_point or _has_driver(included)):
        entry_point = min(program.files) if language(program.language).entry == "file" else None
    return replace(program, files=program.files | included, entry_point=entry_point)


def _has_driver(included: dict[str, Hash]) -> bool:
    return any(name.rpartition(".")[0] in ("main", "__main__") for name in included)
