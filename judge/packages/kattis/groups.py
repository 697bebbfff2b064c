"""The settings of test groups: testdata.yaml (legacy) and test_group.yaml (2025-09)."""

from decimal import Decimal, InvalidOperation
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.packages.kattis.metadata import Metadata, words
from judge.packages.package import Package
from judge.packages.report import PackageError
from judge.problem import Group, LegacyScoring, Problem, Scoring, Test
from judge.store import EMPTY

GROUP_FILES = ("test_group.yaml", "testdata.yaml")
LEGACY_SCORING_KEYS = {"on_reject", "grading", "grader_flags", "accept_score", "range"}

MAX_SCORE_DIGITS = 100

Arguments = str | list[str | bool]
Number = str | int
Aggregation = Literal["pass-fail", "sum", "min"]


class TestKeys(Struct):
    args: Arguments | None = None
    input_validator_args: Arguments | dict[str, Arguments] | None = None
    input_validator_flags: Arguments | dict[str, Arguments] | None = None
    output_validator_args: Arguments | None = None
    output_validator_flags: Arguments | None = None
    output_visualizer_args: Arguments | None = None
    input_visualizer_args: Any = None
    full_feedback: bool | None = None
    hint: str = ""
    description: str = ""


class DraftScoring(Struct):
    """How drafts of 2025-09 wrote a group's rule."""

    score: Number | None = None
    aggregation: Aggregation | None = None
    require_pass: str | list[str] = []


class GroupKeys(TestKeys):
    max_score: Number | None = None
    score_aggregation: Aggregation | None = None
    require_pass: str | list[str] = []
    scoring: DraftScoring | None = None
    static_validation_score: str | None = None
    static_validator_args: Arguments = []


class LegacyKeys(TestKeys):
    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: str = ""
    accept_score: Number = 1
    reject_score: Number = 0
    range: str = "-inf inf"


def read_groups(
    package: Package, metadata: Metadata, problem: Problem, exact: dict[str, LegacyScoring]
) -> dict[str, Group]:
    """By name, in judging order. `exact` holds the rules that an exported package kept."""
    folders = {"", "sample", "secret"}
    for path in package.under("data"):
        parts = path.split("/")
        if parts[0] in folders and path.endswith((".in", GROUP_FILES[0])) and ".files/" not in path:
            folders.update("/".join(parts[:depth]) for depth in range(1, len(parts)))
    files = {name: _group_file(package, name) for name in folders}
    data = {name: _load(package, metadata, path) for name, path in files.items()}
    # Packages that claim 2025-09 sometimes keep legacy group files.
    legacy = not any(path.endswith(GROUP_FILES[0]) for path in files.values()) and (
        metadata.is_legacy or any(LEGACY_SCORING_KEYS & set(keys) for keys in data.values())
    )
    groups: dict[str, Group] = {}
    for name in sorted(folders, key=lambda name: name.split("/")):
        path, keys = files[name], data[name]
        if not legacy and "/" in name and path not in package and name not in exact:
            continue
        parent = enclosing_group(groups, name) if name else Group("")
        scoring: Scoring | LegacyScoring = Scoring()
        if legacy:
            data[name] = keys = data[parent.name] | keys
            settings: TestKeys = (old := package.settings(path, keys, LegacyKeys))
            scoring = _legacy_scoring(path, old, problem) if problem.scored else scoring
        else:
            settings = new = package.settings(path, keys, GroupKeys)
            if problem.scored and name.startswith("secret"):
                scoring = _scoring(path, name, new, groups)
        template = Test("", "", EMPTY) if legacy else parent.template
        groups[name] = Group(name, exact.get(name, scoring), apply_keys(template, settings))
    flags = words(metadata.validator_flags)
    return {name: _with_flags(group, flags) for name, group in groups.items()}


def static_test(package: Package, metadata: Metadata, group: str) -> Test | None:
    """The one in which the static validator reads the source, if the group has it."""
    path = _group_file(package, group)
    data = _load(package, metadata, path)
    if data.get("static_validation_score") is None:
        return None
    name = f"{group}/static validation"
    arguments = words(package.settings(path, data, GroupKeys).static_validator_args)
    return Test(name, name, EMPTY, group=group, output_validator_args=arguments, static=True)


def enclosing_group(groups: dict[str, Group], name: str) -> Group:
    while (name := name.rpartition("/")[0]) not in groups:
        pass
    return groups[name]


def apply_keys(test: Test, keys: TestKeys) -> Test:
    def chosen(inherited: tuple[str, ...], *given: Arguments | None) -> tuple[str, ...]:
        return next((words(each) for each in given if each is not None), inherited)

    for given in (keys.input_validator_flags, keys.input_validator_args):
        if isinstance(given, dict):
            named = {name: words(arguments) for name, arguments in given.items()}
            test = replace(test, input_validator_args=(), named_validator_args=named)
        elif given is not None:
            test = replace(test, input_validator_args=words(given), named_validator_args={})
    return replace(
        test,
        args=chosen(test.args, keys.args),
        output_validator_args=chosen(
            test.output_validator_args, keys.output_validator_args, keys.output_validator_flags
        ),
        visualizer_args=chosen(test.visualizer_args, keys.output_visualizer_args),
        full_feedback=test.full_feedback if keys.full_feedback is None else keys.full_feedback,
    )


def _with_flags(group: Group, flags: tuple[str, ...]) -> Group:
    arguments = flags + group.template.output_validator_args
    return replace(group, template=replace(group.template, output_validator_args=arguments))


def _group_file(package: Package, name: str) -> str:
    paths = [f"data/{name}/{file}".replace("//", "/") for file in GROUP_FILES]
    return paths[0] if paths[0] in package else paths[1]


def _load(package: Package, metadata: Metadata, path: str) -> dict[str, Any]:
    if path not in package:
        return {}
    text = metadata.substitute(package.text(path).encode()).decode()
    return package.yaml(path, text)


def _scoring(path: str, name: str, keys: GroupKeys, earlier: dict[str, Group]) -> Scoring:
    draft = keys.scoring or DraftScoring()
    default = 100 if name == "secret" else "unbounded"
    maximum = next(each for each in (keys.max_score, draft.score, default) if each is not None)
    static = keys.static_validation_score
    required = words(keys.require_pass or draft.require_pass)
    for other in required:
        if other not in earlier:
            raise PackageError(path, f"require_pass names {other}, which is not an earlier group")
    return Scoring(
        keys.score_aggregation or draft.aggregation or ("sum" if name == "secret" else "pass-fail"),
        None if maximum == "unbounded" else parse_score(path, maximum),
        required,
        Decimal(0) if static in {None, "pass-fail"} else parse_score(path, static or 0),
    )


def _legacy_scoring(path: str, keys: LegacyKeys, problem: Problem) -> LegacyScoring:
    bounds = [None if "inf" in each else parse_score(path, each) for each in keys.range.split()]
    if len(bounds) != 2:
        raise PackageError(path, f"range must be two numbers, not {keys.range!r}")
    if keys.grading == "custom" and problem.grader is None:
        raise PackageError(path, "asks for a custom grader, and graders/ holds none")
    return LegacyScoring(
        on_reject=keys.on_reject,
        custom_grader=keys.grading == "custom",
        grader_flags=words(keys.grader_flags),
        accept_score=parse_score(path, keys.accept_score),
        reject_score=parse_score(path, keys.reject_score),
        min_score=bounds[0],
        max_score=bounds[1],
    )


def parse_score(path: str, value: Number) -> Decimal:
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        number = Decimal("NaN")
    if not number.is_finite() or abs(number.adjusted()) > MAX_SCORE_DIGITS:
        raise PackageError(path, f"the score {value!r} is not a number")
    return number
