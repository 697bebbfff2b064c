"""The package format's glob patterns: `*` within one path component, and `{a,b}`."""

from fnmatch import fnmatchcase
from functools import lru_cache

MAX_ALTERNATIVES = 1000


def matches(pattern: str, path: str) -> bool:
    """Whether the pattern matches the path or a folder above it."""
    parts = path.split("/")
    return any(
        len(wanted) <= len(parts) and all(map(fnmatchcase, parts, wanted))
        for wanted in alternatives(pattern)
    )


@lru_cache(maxsize=256)
def alternatives(pattern: str) -> list[list[str]]:
    """The components of each pattern that the braces stand for."""
    pending, expanded = [pattern.replace("[", "[[]").strip("/")], []
    while pending:
        head, closing, tail = pending.pop().partition("}")
        before, opening, choices = head.rpartition("{")
        if opening and closing:
            pending += [before + choice + tail for choice in choices.split(",")]
        else:
            expanded.append((head + closing + tail).split("/"))
        if len(pending) + len(expanded) > MAX_ALTERNATIVES:
            raise ValueError(f"a pattern may stand for at most {MAX_ALTERNATIVES} names")
    return expanded
