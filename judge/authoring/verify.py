"""Verifying a package whose tests have been generated.

The steps stand alone, so that a site can make each a short job: `check_test` and `check_validators`
give errors, `pending_runs` says what `run_jury` is to run next, and `make_report` sums it all up.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from judge.authoring import time_limit
from judge.authoring.errors import AuthoringError
from judge.authoring.inputs import input_refusal
from judge.authoring.report import Report
from judge.authoring.summary import make_report
from judge.authoring.time_limit import Grid, with_time_limit
from judge.grading.engine import Engine
from judge.grading.parallel import spread
from judge.grading.reuse import is_detailed, result_keys
from judge.languages.registry import SCRIPT, LanguageError
from judge.problem import Problem, Program, Record, Test, ValidatorCheck
from judge.results import TestResult, Verdict

# The stage, and how many of its steps are done out of how many.
Progress = Callable[[str, int, int], None]


class JuryRun(Record, frozen=True):
    submission: str
    test: Test
    time_limit: float


def verify(
    engines: Sequence[Engine],
    problem: Problem,
    *,
    every_test: bool = True,
    progress: Progress = lambda *_: None,
) -> Report:
    """Without `every_test`, the problem was cut down: scores and required verdicts go unchecked."""
    errors = []
    checks: tuple[Test | ValidatorCheck, ...] = (*problem.tests, *problem.validator_checks)
    for done, (_, error) in enumerate(spread(engines, _checker(problem), checks), 1):
        errors += [error] if error else []
        progress("Validating tests", done, len(checks))

    grid: dict[str, dict[str, TestResult]] = {}
    warnings = []
    while runs := pending_runs(problem, grid):
        warnings += run_all(engines, problem, runs, grid, progress)
        runnable = (s for s in problem.submissions if grid.get(s.name) != {})
        problem = replace(problem, submissions=tuple(runnable))
    judge = engines[0].outcome if every_test else None
    return make_report(problem, grid, sorted(set(errors)), warnings, judge)


def _checker(problem: Problem) -> Callable[[Engine, Test | ValidatorCheck], str | None]:
    def check(engine: Engine, subject: Test | ValidatorCheck) -> str | None:
        if isinstance(subject, Test):
            return check_test(engine, problem, subject)
        return check_validators(engine, problem, subject)

    return check


def check_test(engine: Engine, problem: Problem, test: Test) -> str | None:
    if test.static:
        return None
    try:
        refusal = input_refusal(engine, problem, test)
    except AuthoringError as error:
        return str(error)
    return refusal and f"{test.name} is not a valid input: {refusal}"


def check_validators(engine: Engine, problem: Problem, check: ValidatorCheck) -> str | None:
    name = check.test.name
    if check.output is None:
        try:
            refused = input_refusal(engine, problem, check.test)
        except AuthoringError as error:
            return str(error)
        return None if refused else f"{name} should be refused, but every input validator takes it."
    result = engine.check(problem, check.test, check.output)
    expected = Verdict.AC if check.valid else Verdict.WA
    if result.verdict != expected:
        return f"{name} should get {expected}, not {result.verdict}. {result.judge_message}".strip()
    return check_test(engine, problem, check.test)


def pending_runs(problem: Problem, grid: Grid) -> list[JuryRun]:
    """What to run next. Ask again when those are done: the first ones may set the time limit."""
    open_runs = [
        (submission, test)
        for submission in problem.submissions
        for test in problem.tests
        if test.id not in grid.get(submission.name, {})
    ]
    limit = problem.limits.time_seconds
    if limit is None:
        timing = [
            JuryRun(submission.name, test, time_limit.GENEROUS_SECONDS)
            for submission, test in open_runs
            if any(rule.covers(test.name) for rule in time_limit.must_finish(submission))
        ]
        limit = time_limit.inferred_limit(problem, grid)
        if timing or limit is None:
            return timing
    margin = problem.limits.time_limit_to_exceeded
    return [
        JuryRun(
            submission.name, test, limit * margin if time_limit.must_time_out(submission) else limit
        )
        for submission, test in open_runs
    ]


def alike_runs(problem: Problem, runs: Sequence[JuryRun]) -> list[list[JuryRun]]:
    """Subtasks often share tests, and one run does for all the copies."""
    # Only a submission's own runs are compared, so any program will do for the keys.
    keys = result_keys(problem, Program({}, SCRIPT), {r.test.id: r.test for r in runs}.values())
    alike: dict[tuple[str, float, str], list[JuryRun]] = {}
    for run in runs:
        alike.setdefault((run.submission, run.time_limit, keys[run.test.id]), []).append(run)
    return list(alike.values())


def run_jury(engine: Engine, problem: Problem, run: JuryRun) -> TestResult:
    """A compile error comes as the test's verdict, with the compiler's words as judge message."""
    program = next(s.program for s in problem.submissions if s.name == run.submission)
    compilation = engine.compile(problem, program)
    if not compilation.succeeded:
        return TestResult(run.test.id, Verdict.CE, judge_message=compilation.message)
    whole = is_detailed(run.test)
    return engine.run(
        with_time_limit(problem, run.time_limit),
        program,
        run.test,
        whole=whole,
        pictures=whole and run.submission == problem.reference,
    )


def run_all(
    engines: Sequence[Engine],
    problem: Problem,
    runs: list[JuryRun],
    grid: dict[str, dict[str, TestResult]],
    progress: Progress,
) -> list[str]:
    """Fills in the grid. A submission in a missing language gets an empty row, and a warning."""

    def attempt(engine: Engine, run: JuryRun) -> TestResult | str:
        try:
            return run_jury(engine, problem, run)
        except LanguageError as error:
            return f"{run.submission} is left out. {error}"

    warnings = set()
    twins = {(each[0].submission, each[0].test.id): each for each in alike_runs(problem, runs)}
    firsts = [each[0] for each in twins.values()]
    for done, (run, result) in enumerate(spread(engines, attempt, firsts), 1):
        row = grid.setdefault(run.submission, {})
        if isinstance(result, str):
            warnings.add(result)
        else:
            for twin in twins[run.submission, run.test.id]:
                row[twin.test.id] = replace(result, test_id=twin.test.id)
        progress("Running submissions", done, len(firsts))
    return sorted(warnings)
