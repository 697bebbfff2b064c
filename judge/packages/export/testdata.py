"""The tests and their groups."""

from decimal import Decimal
from itertools import pairwise

from judge.packages.export.draft import Draft, Keys, given, number
from judge.problem import Group, LegacyScoring, Problem, Scoring, Test
from judge.store import EMPTY

BLANK = Test("", "", EMPTY)
ARGUMENT_KEYS = {
    "args": "args",
    "output_validator_args": "output_validator_args",
    "output_visualizer_args": "visualizer_args",
    "full_feedback": "full_feedback",
}


def write_test_data(draft: Draft) -> dict[str, str]:
    """Returns each test's name in the package, by its present name."""
    problem = draft.problem
    templates = {"": BLANK}
    for group in problem.groups:
        if group.name and _is_written(problem, group):
            _write_group(draft, group, _inherited(templates, group.name))
            templates[group.name] = group.template
    legacy = {g.name: g.scoring for g in problem.groups if isinstance(g.scoring, LegacyScoring)}
    names = _names_in_order(problem)
    for test in (each for each in problem.tests if not each.static):
        _write_test(draft, names[test.name], test, _inherited(templates, names[test.name]))
    for check in problem.validator_checks:
        _write_test(draft, check.test.name, check.test, templates.get("secret", BLANK))
        if check.output:
            draft.files[f"data/{check.test.name}.out"] = check.output
        else:
            del draft.files[f"data/{check.test.name}.ans"]
    draft.extension |= given(
        legacy_scoring=legacy,
        provisional=[names[test.name] for test in problem.tests if test.phase == "provisional"],
        final=[names[test.name] for test in problem.tests if test.phase == "final"],
    )
    return names


def _is_written(problem: Problem, group: Group) -> bool:
    """The format has one level of groups, and no tests beside them."""
    if "/" not in group.name or (problem.scored and isinstance(group.scoring, Scoring)):
        return True
    has_loose_tests = any(test.group == "secret" for test in problem.tests)
    return group.name.rpartition("/")[0] == "secret" and not has_loose_tests


def _inherited(templates: dict[str, Test], name: str) -> Test:
    while (name := name.rpartition("/")[0]) not in templates:
        pass
    return templates[name]


def _names_in_order(problem: Problem) -> dict[str, str]:
    """Packages are judged in the order of their names, so a reordered group gets numbers."""
    names: dict[str, str] = {}
    for group in problem.groups:
        members = [
            test.name for test in problem.tests if test.group == group.name and not test.static
        ]
        names |= {name: name for name in members}
        if any(a.split("/") > b.split("/") for a, b in pairwise(members)):
            width = len(str(len(members)))
            for position, name in enumerate(members, 1):
                names[name] = f"{group.name}/{position:0{width}}-{name.rpartition('/')[2]}"
    return names


def _write_group(draft: Draft, group: Group, parent: Test) -> None:
    keys = _arguments(group.template, parent)
    if draft.problem.scored and group.name.startswith("secret"):
        rule = group.scoring
        if isinstance(rule, LegacyScoring):
            rule = _nearest_scoring(draft.problem, group.name, rule)
        keys |= {
            "max_score": "unbounded" if rule.max_score is None else number(rule.max_score),
            "score_aggregation": rule.aggregation,
        } | given(require_pass=rule.require_pass)
    for test in draft.problem.tests:
        if test.static and test.group == group.name:
            score = group.scoring.static_score if isinstance(group.scoring, Scoring) else 0
            keys["static_validation_score"] = number(score) or "pass-fail"
            keys |= given(static_validator_args=test.output_validator_args)
    if keys or "/" in group.name:
        draft.add_yaml(f"data/{group.name}/test_group.yaml", keys)


def _nearest_scoring(problem: Problem, name: str, rule: LegacyScoring) -> Scoring:
    takes_least = "min" in rule.grader_flags
    maximum = rule.max_score
    if maximum is None and not (problem.output_validators or problem.interactor):
        tests = sum(test.group == name for test in problem.tests)
        maximum = rule.accept_score * Decimal(1 if takes_least else tests) if tests else None
    return Scoring("min" if takes_least else "sum", maximum)


def _arguments(test: Test, inherited: Test) -> Keys:
    keys = {
        key: getattr(test, field)
        for key, field in ARGUMENT_KEYS.items()
        if getattr(test, field) != getattr(inherited, field)
    }
    own, usual = (t.named_validator_args or t.input_validator_args for t in (test, inherited))
    return keys if own == usual else keys | {"input_validator_args": own}


def _write_test(draft: Draft, name: str, test: Test, inherited: Test) -> None:
    stem = f"data/{name}"
    parts = {
        ".in": test.input,
        ".ans": test.answer,
        ".interaction": test.interaction,
        ".in.statement": test.shown_input,
        ".ans.statement": test.shown_output,
    }
    draft.files |= {stem + suffix: digest for suffix, digest in parts.items() if digest}
    draft.add_folder(f"{stem}.files", test.files)
    if keys := _arguments(test, inherited) | given(description=test.description, hint=test.hint):
        draft.add_yaml(f"{stem}.yaml", keys)
