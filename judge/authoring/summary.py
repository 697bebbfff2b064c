"""The report on a package, as a pure function of what the jury's submissions got."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from judge.authoring import time_limit
from judge.authoring.expectations import unmet
from judge.authoring.report import Report, Row
from judge.authoring.time_limit import Grid
from judge.grading.attempt import STARVED_SHARE, wall_limit
from judge.grading.outcome import Results, outcome
from judge.problem import JurySubmission, Problem
from judge.results import Compilation, Outcome, TestResult, Verdict

Judge = Callable[[Problem, Results], Outcome | None]


def make_report(
    problem: Problem,
    grid: Grid,
    errors: Iterable[str] = (),
    warnings: Iterable[str] = (),
    judge: Judge | None = outcome,
) -> Report:
    """`judge` is `Engine.outcome` for a custom grader, or None if tests were left out."""
    errors, warnings = list(errors), [*warnings, *_omissions(problem, grid)]
    given = problem.limits.time_seconds
    limit = given or time_limit.inferred_limit(problem, grid)
    if not any(not test.is_sample for test in problem.tests) and judge:
        errors.append("There are no secret tests.")
    if limit is None:
        errors.append("No time limit is given, and no accepted submission ran to infer one from.")
    else:
        warnings += time_limit.narrow_passes(problem, grid, limit)
        findings = errors if given is None and problem.limits.strict_margins else warnings
        findings += time_limit.narrow_timeouts(problem, grid, limit) if judge else ()

    rows = []
    for submission in problem.submissions:
        found = grid.get(submission.name, {})
        ran = (test.id for test in problem.tests if test.id in found)
        results = {id: _under(problem, limit, found[id]) for id in ran}
        rows.append(_row(problem, submission, results, judge))
    tests = {test.id: test.name for test in problem.tests}
    return Report(limit, given is None, tests, tuple(rows), tuple(errors), tuple(warnings))


def _omissions(problem: Problem, grid: Grid) -> Iterable[str]:
    if not problem.input_validators:
        yield "There is no input validator, so the tests are unchecked."
    if not problem.submissions:
        yield "There are no submissions, so nothing shows that the tests can be passed."
    reference = grid.get(problem.reference or "", {})
    samples = [reference[test.id] for test in problem.samples if test.id in reference]
    if problem.visualizer and samples and not any(result.pictures for result in samples):
        yield "The visualiser drew nothing for the reference solver's output on the samples."


def _under(problem: Problem, limit: float | None, result: TestResult) -> TestResult:
    """What a run that was allowed more time gets under the real limit."""
    if limit is None or result.verdict == Verdict.JE:
        return result
    idle = result.cpu_seconds <= STARVED_SHARE * result.wall_seconds
    overslept = idle and result.wall_seconds > wall_limit(problem, limit)
    if result.cpu_seconds <= limit and not overslept:
        return result
    return replace(result, verdict=Verdict.TLE, score=None, score_multiplier=None, explanation="")


def _row(
    problem: Problem,
    submission: JurySubmission,
    results: dict[str, TestResult],
    judge: Judge | None,
) -> Row:
    name, language = submission.name, submission.program.language
    if broken := next((r for r in results.values() if r.verdict == Verdict.CE), None):
        compilation = Compilation(False, broken.judge_message)
        complaint = f"It does not compile.\n{broken.judge_message}"
        return Row(name, language, compilation, {}, Outcome(Verdict.CE), (complaint,))

    final = judge(problem, results) if judge else None
    faults = [
        f"Judge error on {test.name}: {results[test.id].judge_message}"
        for test in problem.tests
        if test.id in results and results[test.id].verdict == Verdict.JE
    ]
    if final and final.verdict == Verdict.JE:
        faults.append(f"Judge error: {final.judge_message}")
    missed = [m for rule in submission.expectations for m in unmet(problem, rule, results, final)]
    return Row(name, language, Compilation(True), results, final, (*faults[:1], *missed))
