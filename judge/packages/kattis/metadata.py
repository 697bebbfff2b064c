"""problem.yaml, and the unofficial files that hold a time limit."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from judge.packages.package import MAX_READ_BYTES, Package, convert
from judge.packages.programs import language_id
from judge.packages.report import PackageError
from judge.problem import KIB, MIB, Limits, Problem

FILE = "problem.yaml"
# A value is quoted, or runs up to a comment.
INI_LINE = re.compile(
    r"""^[ \t]*+([\w-]++)[^\S\n]*+=[ \t]*+(?:(['"])(.*)\2|([^;\n]*))""", re.MULTILINE
)
VERSIONS = {"legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09", "2025-09-draft"}
TYPES = {"pass-fail", "scoring", "interactive", "multi-pass"}
CONSTANT = re.compile(rb"\{\{(\w+)(?:\.(\w+))?\}\}")
LATEX_CONSTANT = re.compile(rb"\\constant\{(\w+)(?:\.(\w+))?\}")

Positive = Annotated[float, Meta(gt=0, le=1e6)]


class Multipliers(Struct):
    ac_to_time_limit: Positive = 2
    time_limit_to_tle: Positive = 1.5


class LimitKeys(Struct):
    time_limit: Positive | None = None
    time_resolution: Positive = 1
    time_multipliers: Multipliers | None = None
    time_multiplier: Positive = 5
    time_safety_margin: Positive = 2
    memory: Positive = 2048
    output: Positive = 8
    code: Positive = 128
    compilation_time: Positive = 60
    compilation_memory: Positive = 2048
    validation_time: Positive = 60
    validation_memory: Positive = 2048
    validation_output: Positive = 8
    validation_passes: Annotated[int, Meta(ge=1, le=1000)] = 2


class Objective(Struct):
    objective: Literal["min", "max"] = "max"


class Metadata(Struct):
    problem_format_version: str = "legacy"
    name: str | int | dict[str, str | int] = ""
    uuid: str | int = ""
    type: str | list[str] = "pass-fail"
    validation: str = "default"
    validator_flags: str = ""
    grading: Objective = field(default_factory=Objective)
    scoring: Objective = field(default_factory=Objective)
    limits: dict[str, Any] = {}
    languages: str | list[str] = "all"
    constants: dict[str, Any] = {}
    author: Any = None
    credits: Any = None
    source: Any = None
    license: Any = None
    rights_owner: Any = None
    # Known, though nothing depends on them.
    source_url: Any = None
    keywords: Any = None
    version: Any = None
    embargo_until: Any = None
    allow_file_writing: Any = None

    @property
    def is_legacy(self) -> bool:
        return self.problem_format_version.startswith("legacy")

    @property
    def traits(self) -> set[str]:
        """The words of `type` and of the legacy `validation`."""
        return {*words(self.type), *self.validation.split()}

    def substitute(self, content: bytes, pattern: re.Pattern[bytes] = CONSTANT) -> bytes:
        room = MAX_READ_BYTES

        def value(match: re.Match[bytes]) -> bytes:
            nonlocal room
            constant = self.constants.get(match[1].decode())
            variants = constant if isinstance(constant, dict) else {"value": constant}
            found = variants.get((match[2] or b"value").decode())
            text = match[0] if found is None else _as_written(found).encode()
            if (room := room - len(text)) < 0:
                raise PackageError(FILE, "its constants expand too far")
            return text

        return pattern.sub(value, content) if self.constants else content


def words(value: str | list[Any]) -> tuple[str, ...]:
    """Legacy packages write as one string what 2025-09 writes as a list."""
    return tuple(value.split() if isinstance(value, str) else map(_as_written, value))


def _as_written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_metadata(package: Package) -> tuple[Metadata, Problem]:
    metadata = package.settings(FILE, package.yaml(FILE), Metadata)
    if metadata.problem_format_version not in VERSIONS:
        version = metadata.problem_format_version
        raise PackageError(FILE, f"format version {version} is unknown; use 2025-09 or legacy")
    if unknown := set(words(metadata.type)) - TYPES:
        raise PackageError(FILE, f"problems of type {min(unknown)} cannot be judged here")
    domjudge = _domjudge_settings(package)
    languages = list(map(language_id, words(metadata.languages)))
    people = metadata.credits or metadata.author
    if isinstance(people, dict):
        people = people.get("authors")
    return metadata, Problem(
        name=package.name,
        title=_title(metadata) or domjudge.get("name", ""),
        uuid=str(metadata.uuid),
        authors=_names(people),
        source=_names(metadata.source),
        license=_names(metadata.license),
        rights_owner=_names(metadata.rights_owner),
        limits=_limits(package, metadata, domjudge),
        scored="scoring" in metadata.traits,
        minimise="min" in (metadata.grading.objective, metadata.scoring.objective),
        interactive="interactive" in metadata.traits,
        multi_pass="multi-pass" in metadata.traits,
        languages=() if "all" in languages else tuple(dict.fromkeys(languages)),
    )


def _title(metadata: Metadata) -> str:
    if isinstance(metadata.name, dict):
        return str(metadata.name.get("en") or next(iter(metadata.name.values()), ""))
    return str(metadata.name)


def _names(value: object) -> str:
    """People or sources, without their email addresses."""
    items = value if isinstance(value, list) else [value]
    names = [item.get("name") if isinstance(item, dict) else item for item in items]
    return ", ".join(re.sub(r" ?<[^<>]*>", "", str(n)) for n in names if isinstance(n, str))


def _domjudge_settings(package: Package) -> dict[str, str]:
    if "domjudge-problem.ini" not in package:
        return {}
    pairs = INI_LINE.findall(package.text("domjudge-problem.ini"))
    return {key.lower(): quoted or bare.strip() for key, _, quoted, bare in pairs}


def _limits(package: Package, metadata: Metadata, domjudge: dict[str, str]) -> Limits:
    keys = package.settings(FILE, metadata.limits, LimitKeys)
    seconds = keys.time_limit
    if seconds is None and ".timelimit" in package:
        seconds = _seconds(".timelimit", package.text(".timelimit"))
    if seconds is None and domjudge.get("timelimit"):
        seconds = _seconds("domjudge-problem.ini", domjudge["timelimit"])
    legacy = Multipliers(keys.time_multiplier, keys.time_safety_margin)
    multipliers = keys.time_multipliers or (legacy if metadata.is_legacy else Multipliers())
    return Limits(
        time_seconds=seconds,
        memory_bytes=int(keys.memory * MIB),
        output_bytes=int(keys.output * MIB),
        code_bytes=int(keys.code * KIB),
        compilation_seconds=keys.compilation_time,
        compilation_memory_bytes=int(keys.compilation_memory * MIB),
        validation_seconds=keys.validation_time,
        validation_memory_bytes=int(keys.validation_memory * MIB),
        validation_output_bytes=int(keys.validation_output * MIB),
        validation_passes=keys.validation_passes,
        accepted_to_time_limit=multipliers.ac_to_time_limit,
        time_limit_to_exceeded=multipliers.time_limit_to_tle,
        strict_margins=not metadata.is_legacy,
        time_resolution=keys.time_resolution,
    )


def _seconds(path: str, text: str) -> float | None:
    return convert(path, {"time_limit": text.partition("#")[0].strip()}, LimitKeys).time_limit
