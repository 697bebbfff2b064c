"""Whether a jury submission got the results that its package promises."""

from collections.abc import Iterator, Mapping

from judge.problem import Expectation, Problem, Test
from judge.results import Outcome, TestResult, Verdict

# The package format has four verdicts. Too much output counts as whichever is expected.
FORMAT_VERDICTS = {Verdict.MLE: {"RTE"}, Verdict.OLE: {"WA", "TLE", "RTE"}}


def covered(
    problem: Problem, expectation: Expectation, results: Mapping[str, TestResult]
) -> list[tuple[Test, TestResult]]:
    tests = (test for test in problem.tests if test.id in results)
    return [(test, results[test.id]) for test in tests if expectation.covers(test.name)]


def unmet(
    problem: Problem,
    expectation: Expectation,
    results: Mapping[str, TestResult],
    outcome: Outcome | None,
) -> Iterator[str]:
    """`outcome` is None when tests were left out, and then only forbidden verdicts can be told."""
    runs = covered(problem, expectation, results)
    for test, result in runs:
        if result.verdict != Verdict.JE and not _counts_as(result, expectation.permitted):
            detail = result.judge_message.strip().partition("\n")[0] or result.explanation
            permitted = " or ".join(expectation.permitted)
            yield f"{result.verdict} on {test.name}; it must get {permitted}. {detail}".strip()
            break
    if outcome is None or not runs:
        return
    where = "" if expectation.tests == "*" else f" in {expectation.tests}"
    if expectation.required and not any(_counts_as(r, expectation.required) for _, r in runs):
        yield f"No test{where} gets {' or '.join(expectation.required)}."
    if not any(expectation.message in result.judge_message for _, result in runs):
        yield f"No judge message{where} contains {expectation.message!r}."
    yield from _unmet_score(expectation, outcome)


def _counts_as(result: TestResult, verdicts: tuple[str, ...]) -> bool:
    return not FORMAT_VERDICTS.get(result.verdict, {result.verdict}).isdisjoint(verdicts)


def _unmet_score(expectation: Expectation, outcome: Outcome) -> Iterator[str]:
    if expectation.score_range is None:
        return
    low, high = expectation.score_range
    wanted = f"{low}" if low == high else f"between {low} and {high}"
    if expectation.tests == "*":
        scores = {"The score": outcome.score}
    else:
        depth = expectation.tests.count("/")
        groups = (g for g in outcome.groups if g.name.count("/") == depth)
        scores = {f"The score of {g.name}": g.score for g in groups if expectation.covers(g.name)}
    for subject, score in scores.items():
        if score is None or not low <= score <= high:
            yield f"{subject} is {'missing' if score is None else score}, and must be {wanted}."
