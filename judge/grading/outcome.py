"""A submission's outcome, and the tests that it still needs, as pure functions of its results.

Both come from one walk over the tests in package order, as a judge with one core would run them.
Results that such a judge would have skipped are ignored, so the order of arrival never matters.
"""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from judge.grading.groups import Grader, Tally, Walk, WalkEndedError, round_score
from judge.grading.legacy_scoring import score_legacy
from judge.grading.scoring import score_2025
from judge.problem import LegacyScoring, Phase, Problem, Test
from judge.results import Outcome, TestResult, Verdict

# By test id.
Results = Mapping[str, TestResult]


def in_phase(problem: Problem, phase: Phase) -> Problem:
    """The problem with only the tests that count in that phase."""
    return replace(problem, tests=tuple(t for t in problem.tests if t.phase in (None, phase)))


def has_custom_grader(problem: Problem) -> bool:
    """Whether the outcome has to come from `Engine.outcome`, which can run the grader."""
    rules = (group.scoring for group in problem.groups)
    return problem.scored and any(isinstance(r, LegacyScoring) and r.custom_grader for r in rules)


def needed_tests(problem: Problem, results: Results) -> list[Test]:
    """Tests with no result that may yet matter, in order. More results only shorten the list."""
    walk = Walk(problem, results, grader=None)
    _tally(walk)
    return walk.missing


def counted_results(problem: Problem, results: Results) -> dict[str, TestResult]:
    """In package order, without those that a judge with one core would have skipped."""
    walk = Walk(problem, results, grader=None)
    _tally(walk)
    return {test.id: results[test.id] for test in problem.tests if test.id in walk.counted}


def any_failure_decides(problem: Problem) -> bool:
    return not problem.scored or problem.all_tests_must_pass


def failure_ends_group(problem: Problem, test: Test) -> bool:
    """Whether failing this test makes the rest of its own group needless, whatever else happens."""
    rule = next((group.scoring for group in problem.groups if group.name == test.group), None)
    if isinstance(rule, LegacyScoring):
        return rule.on_reject == "break"
    return rule is not None and not test.is_sample and rule.aggregation != "sum"


def outcome(problem: Problem, results: Results, grader: Grader | None = None) -> Outcome | None:
    """None while tests are still needed."""
    if grader is None and has_custom_grader(problem):
        raise ValueError("This problem's grader has to run in the sandbox: use Engine.outcome.")
    walk = Walk(problem, results, grader)
    tally = _tally(walk)
    if walk.missing:
        return None
    secret = {test.id for test in problem.tests if not test.is_sample}
    passed = secret & walk.accepted
    scored = problem.scored and tally.verdict != Verdict.JE
    return Outcome(
        tally.verdict,
        round_score(tally.score) if scored and tally.score is not None else None,
        tuple(walk.groups[group.name] for group in problem.groups if group.name in walk.groups),
        {t: round_score(score) for t, score in walk.test_scores.items() if t in passed},
        len(secret - passed),
        tally.deciding.test_id if tally.deciding else None,
        tally.deciding.explanation if tally.deciding else "",
        tally.fault,
    )


def _tally(walk: Walk) -> Tally:
    problem = walk.problem
    if not problem.tests:
        return Tally(Verdict.JE, fault="The problem has no tests.")
    try:
        if any_failure_decides(problem):
            tally = _first_failure(walk)
            if not problem.scored or tally.verdict != Verdict.AC or walk.missing:
                return tally
        legacy = any(isinstance(group.scoring, LegacyScoring) for group in problem.groups)
        return score_legacy(walk) if legacy else score_2025(walk)
    except WalkEndedError as ended:
        return ended.tally


def _first_failure(walk: Walk) -> Tally:
    for test in walk.problem.tests:
        result = walk.visit(test)
        if result and result.verdict != Verdict.AC:
            return Tally(result.verdict, None if walk.problem.minimise else Fraction(0), result)
    return Tally(Verdict.AC)
