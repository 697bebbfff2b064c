"""The time limit that the jury's submissions call for, and the margins that they leave."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec.structs import replace

from judge.authoring.expectations import covered
from judge.problem import Expectation, JurySubmission, Limits, Problem
from judge.results import TestResult, Verdict

# What a submission may use while the limit is still unknown.
GENEROUS_SECONDS = 60

# By submission name, then by test id.
Grid = Mapping[str, Mapping[str, TestResult]]


def with_time_limit(problem: Problem, seconds: float) -> Problem:
    return replace(problem, limits=replace(problem.limits, time_seconds=seconds))


def must_finish(submission: JurySubmission) -> list[Expectation]:
    return [e for e in submission.expectations if e.use_for_time_limit and "TLE" not in e.permitted]


def must_time_out(submission: JurySubmission) -> list[Expectation]:
    return [e for e in submission.expectations if e.use_for_time_limit and e.required == ("TLE",)]


def inferred_limit(problem: Problem, grid: Grid) -> float | None:
    """None if no submission that may not time out has finished a test."""
    times = [
        result.cpu_seconds
        for submission in problem.submissions
        for expectation in must_finish(submission)
        for _, result in covered(problem, expectation, grid.get(submission.name, {}))
        if result.verdict not in (Verdict.TLE, Verdict.JE)
    ]
    return round_up(problem.limits, max(times)) if times else None


def round_up(limits: Limits, slowest: float) -> float:
    step = Fraction(str(limits.time_resolution))
    least = Fraction(str(slowest)) * Fraction(str(limits.accepted_to_time_limit))
    return float(max(1, math.ceil(least / step)) * step)


def narrow_passes(problem: Problem, grid: Grid, limit: float) -> Iterator[str]:
    factor = problem.limits.accepted_to_time_limit
    for submission in problem.submissions:
        results = grid.get(submission.name, {})
        runs = [run for e in must_finish(submission) for run in covered(problem, e, results)]
        slowest = max((result.cpu_seconds for _, result in runs), default=0)
        if limit / factor < slowest <= limit:
            yield (
                f"{submission.name} takes {slowest:.2f} s; the limit of {limit:g} s should be "
                f"at least {factor:g} times that."
            )


def narrow_timeouts(problem: Problem, grid: Grid, limit: float) -> Iterator[str]:
    """`grid` holds runs that were allowed to go on past the limit."""
    factor = problem.limits.time_limit_to_exceeded
    for submission in problem.submissions:
        for expectation in must_time_out(submission):
            runs = [r for _, r in covered(problem, expectation, grid.get(submission.name, {}))]
            slowest = max((result.cpu_seconds for result in runs), default=0)
            if slowest > limit and all(result.verdict != Verdict.TLE for result in runs):
                yield (
                    f"{submission.name} takes only {slowest:.2f} s; it should need {factor:g} "
                    f"times the limit of {limit:g} s."
                )
