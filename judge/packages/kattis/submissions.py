"""The jury's submissions, and the results that they must get."""

import re
from decimal import Decimal
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from judge import globs
from judge.packages.kattis.metadata import Metadata
from judge.packages.package import Package, convert
from judge.packages.programs import UnknownLanguageError, read_program
from judge.packages.report import PackageError
from judge.problem import Expectation, JurySubmission, Problem

FILE = "submissions/submissions.yaml"
PROGRAM_KEYS = {"language", "entrypoint", "authors", "model_solution"}

Keys = dict[str, Any]
VerdictName = Literal["AC", "WA", "TLE", "RTE"]

FOLDER_RULES: dict[str, Keys] = {
    "accepted": {"permitted": ["AC"]},
    "rejected": {"required": ["WA", "TLE", "RTE"]},
    "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"]},
    "time_limit_exceeded": {"permitted": ["AC", "TLE"], "required": ["TLE"]},
    "run_time_error": {"permitted": ["AC", "RTE"], "required": ["RTE"]},
    "runtime_error": {"permitted": ["AC", "RTE"], "required": ["RTE"]},
    "brute_force": {"permitted": ["AC", "TLE", "RTE"], "required": ["TLE", "RTE"]},
}
# Legacy judging stops at the first failure, so later tests may end in any way.
LEGACY_FOLDER_RULES: dict[str, Keys] = FOLDER_RULES | {
    "wrong_answer": {"required": ["WA"]},
    "time_limit_exceeded": {"required": ["TLE"]},
    "run_time_error": {"required": ["RTE"]},
    "runtime_error": {"required": ["RTE"]},
}
NO_RULE = {key: ["AC", "WA", "TLE", "RTE"] for key in ("permitted", "required")}
DOMJUDGE_COMMENT = re.compile(rb"@EXPECTED_RESULTS@:([\w ,-]+)")
DOMJUDGE_VERDICTS = {
    "CORRECT": "AC",
    "ACCEPTED": "AC",
    "WRONG-ANSWER": "WA",
    "NO-OUTPUT": "WA",
    "TIMELIMIT": "TLE",
    "TIME-LIMIT-EXCEEDED": "TLE",
    "RUN-ERROR": "RTE",
    "RUN-TIME-ERROR": "RTE",
}


class Rule(Struct):
    permitted: tuple[VerdictName, ...] = ("AC", "WA", "TLE", "RTE")
    required: tuple[VerdictName, ...] = ()
    score: float | tuple[float, float] | None = None
    message: str = ""
    use_for_time_limit: bool | Literal["lower", "upper"] = True


class ProgramKeys(Struct):
    language: str | None = None
    entrypoint: str | None = None


def read_submissions(package: Package, metadata: Metadata, problem: Problem) -> Problem:
    given = convert(FILE, package.yaml(FILE), dict[str, Keys | None])
    rules = dict(LEGACY_FOLDER_RULES if metadata.is_legacy else FOLDER_RULES)
    for pattern, keys in given.items():
        rules[_checked(pattern)] = rules.get(pattern, {}) | (keys or {})
    submissions = []
    for folder in package.children("submissions"):
        for child in package.children(f"submissions/{folder}"):
            name = f"{folder}/{child}"
            matching = [keys for pattern, keys in rules.items() if globs.matches(pattern, name)]
            try:
                submissions.append(_submission(package, metadata, name, matching))
            except UnknownLanguageError as error:
                package.warn(error.file, f"this submission is left out: {error.cause}")
    return replace(problem, submissions=tuple(submissions))


def folder_expectation(folder: str) -> Expectation:
    return convert(FILE, FOLDER_RULES[folder], Expectation)


def _checked(pattern: str) -> str:
    try:
        globs.alternatives(pattern)
    except ValueError as error:
        raise PackageError(FILE, str(error)) from error
    return pattern


def _submission(
    package: Package, metadata: Metadata, name: str, matching: list[Keys]
) -> JurySubmission:
    keys = convert(FILE, {k: v for each in matching for k, v in each.items()}, ProgramKeys)
    program = read_program(
        package,
        f"submissions/{name}",
        language=keys.language,
        entry_point=keys.entrypoint,
        edit=metadata.substitute,
    )
    source = b"".join(map(package.store.read, program.files.values()))
    if not name.startswith("accepted/") and (comment := DOMJUDGE_COMMENT.search(source)):
        listed = comment[1].decode().upper().replace("_", "-").replace(",", " ").split()
        verdicts = sorted({DOMJUDGE_VERDICTS[each] for each in listed if each in DOMJUDGE_VERDICTS})
        matching = [{"required": verdicts, "use_for_time_limit": False}]
    expectations = []
    for each in matching:
        own = {key: value for key, value in each.items() if key in Rule.__struct_fields__}
        if own and own != NO_RULE:
            expectations.append(_expectation(package, "*", own))
        inherited = {key: own[key] for key in own.keys() & {"use_for_time_limit"}}
        for tests in sorted(each.keys() - own.keys() - PROGRAM_KEYS):
            if not isinstance(each[tests], dict):
                package.warn(FILE, f"the key {tests} is not used")
                continue
            expectations.append(_expectation(package, _checked(tests), inherited | each[tests]))
    return JurySubmission(name, program, tuple(expectations))


def _expectation(package: Package, tests: str, keys: Keys) -> Expectation:
    rule = package.settings(FILE, keys, Rule)
    score = (rule.score, rule.score) if isinstance(rule.score, float) else rule.score
    lower, upper = (rule.use_for_time_limit == bound for bound in ("lower", "upper"))
    return Expectation(
        tests=tests,
        permitted=tuple(each for each in rule.permitted if not (lower and each == "TLE")),
        required=("TLE",) if upper else rule.required,
        score_range=(Decimal(str(score[0])), Decimal(str(score[1]))) if score else None,
        message=rule.message,
        use_for_time_limit=bool(rule.use_for_time_limit),
    )
