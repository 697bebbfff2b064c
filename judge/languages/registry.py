"""The declared languages: ours, changed and added to by the organiser's own file."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import platformdirs
import yaml

from judge.problem import Record
from judge.sandbox.records import SandboxError

SCRIPT = "script"


class LanguageError(SandboxError):
    """A language is unknown, badly declared or not installed."""


class Step(Record, frozen=True, forbid_unknown_fields=True):
    """A shell command that is run only if the regular expression `when` matches."""

    command: str
    when: str = ""

    def __post_init__(self) -> None:
        try:
            re.compile(self.when)
        except re.error as error:
            raise ValueError(f"`when` is not a regular expression: {error}") from error


class Language(Record, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    extensions: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    run: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    probe: str
    version: str
    aliases: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    locate: tuple[str, ...] = ()
    install: str = ""
    mounts: tuple[str, ...] = ()
    environment: dict[str, str] = {}
    # Work shared by the programs whose text matches. They find its `prepared/` in `/prepared`.
    prepare: Step | None = None
    compile: str = ""
    # What `$FLAGS` holds, by the optional tool that each flag needs.
    flags_with: dict[str, str] = {}
    # Another way to compile, for when the first fails with a message that matches.
    fallback: Step | None = None
    keep: tuple[str, ...] = ("program",)
    entry: Literal["file", "java", "kotlin"] = "file"
    warm: bool = False
    libraries: tuple[str, ...] = ()
    preload: tuple[str, ...] = ()
    out_of_memory: tuple[str, ...] = ()
    note: str = ""


def organisers_file() -> Path:
    chosen = os.environ.get("ARENA_LANGUAGES")
    return Path(chosen) if chosen else platformdirs.user_config_path("arena") / "languages.yaml"


def languages() -> dict[str, Language]:
    return _load(organisers_file())


def language(name: str) -> Language:
    """By id or alias."""
    for candidate in languages().values():
        if name == candidate.id or name in candidate.aliases:
            return candidate
    raise LanguageError(f"There is no language {name!r}; the known ones: {', '.join(languages())}.")


@cache
def _load(path: Path) -> dict[str, Language]:
    declared = _read(Path(__file__).with_name("languages.yaml"))
    if path.exists() or os.environ.get("ARENA_LANGUAGES"):
        for name, changes in _read(path).items():
            declared[name] = None if changes is None else (declared.get(name) or {}) | changes
    loaded = {}
    for name, keys in declared.items():
        try:
            if keys is not None:
                loaded[name] = msgspec.convert(keys | {"id": name}, Language)
        except msgspec.ValidationError as error:
            raise LanguageError(f"{path}: language {name!r}: {error}.") from error
    return loaded


def _read(path: Path) -> dict[str, dict[str, Any] | None]:
    try:
        content = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        return msgspec.convert(content or {}, dict[str, dict[str, Any] | None])
    except (OSError, yaml.YAMLError, msgspec.ValidationError) as error:
        raise LanguageError(f"{path} is not a list of languages by id: {error}.") from error
