"""Telling a program's language, file name and entry point from the program itself."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from judge.languages.registry import SCRIPT, Language, language, languages

_COMMENTS_AND_LITERALS = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n])*+\'?',
    re.DOTALL,
)
_JAVA_TOKENS = re.compile(
    r"[{};]|\bpublic\b|\bvoid\s++main\s*+\(|\b(?:class|interface|enum|record)\s++(?P<type>[\w$]+)"
)
_PACKAGE = re.compile(r"\bpackage\s++([\w.]+)")
_KOTLIN_MAIN = re.compile(r"\bfun\s++main\s*+\(")
_MAX_NAME_BYTES = 200


def detect_language(names: Iterable[str]) -> str | None:
    """The language with the most source files; among equals, the one declared first."""
    names = list(names)
    if "__main__.py" in names:
        return "python3"
    if "build" in names or "run" in names:
        return SCRIPT
    best = max(languages().values(), key=lambda candidate: len(sources_of(candidate, names)))
    return best.id if sources_of(best, names) else None


def sources_of(declared: Language, names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if name.endswith(declared.extensions))


def source_name(language_id: str, source: bytes, file_name: str = "") -> str:
    """What to call a program's only file.

    An uploaded name is not kept, except to break a tie in Java: `random.py` would hide the module
    that it imports, and Go would leave out `a_test.go`.
    """
    declared = language(language_id)
    stem = "main"
    if declared.entry == "java":
        public, mains = _java_types(_code(source))
        uploaded = PurePosixPath(file_name).stem
        stem = public or (uploaded if uploaded in mains else next(iter(mains), "Main"))
    return (stem if len(stem.encode()) <= _MAX_NAME_BYTES else "Main") + declared.extensions[0]


def entry_point(declared: Language, sources: Mapping[str, bytes]) -> str | None:
    """The file or class to start from, or None if there is no telling."""
    if declared.entry == "file":
        stems = {name.rpartition(".")[0].lower(): name for name in sources}
        only = next(iter(sources)) if len(sources) == 1 else None
        return stems.get("__main__") or stems.get("main") or only
    found = []
    for name, source in sources.items():
        code, stem = _code(source), PurePosixPath(name).stem
        package = _PACKAGE.search(code)
        if declared.entry == "java":
            mains = [main or stem for main in _java_types(code)[1]]
        else:
            class_name = re.sub(r"\W", "_", stem[:1].upper() + stem[1:]) + "Kt"
            mains = [class_name] if _KOTLIN_MAIN.search(code) else []
        for main in mains:
            rank = (main not in ("Main", "MainKt") or len(sources) == 1, main != stem)
            found.append((rank, f"{package[1]}.{main}" if package else main))
    return min(found, key=lambda candidate: candidate[0])[1] if found else None


def _code(source: bytes) -> str:
    return _COMMENTS_AND_LITERALS.sub(" ", source.decode(errors="replace"))


def _java_types(code: str) -> tuple[str | None, list[str]]:
    """The public top-level type, and the binary names of those with a main method."""
    public_type, mains = None, []
    enclosing: list[str] = []
    pending, is_public = "", False
    for token in _JAVA_TOKENS.finditer(code):
        if token["type"]:
            pending = token["type"]
            if is_public and not enclosing:
                public_type = public_type or pending
        elif token[0] == "public":
            is_public = True
        elif token[0].startswith("void"):
            mains.append("$".join(filter(None, enclosing[:16])))
        else:
            if token[0] == "{":
                enclosing.append(pending)
            elif token[0] == "}":
                del enclosing[-1:]
            pending, is_public = "", False
    return public_type, mains
