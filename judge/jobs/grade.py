"""Grading a submission: a shard of its tests at a time."""

import time
from collections.abc import Sequence
from contextlib import closing

from msgspec.structs import replace

from judge.jobs.base import Context, Job, for_running
from judge.problem import Problem, Program, Record, Test
from judge.results import Compilation, LiveLines, Outcome, TestResult, Verdict

SHARD_SECONDS = 2
# Any shard may run this long before it stops for being slower than expected.
LEAST_PATIENCE_SECONDS = 1

GradingEvent = Compilation | TestResult | LiveLines


class ShardEnd(Record, frozen=True):
    # Whether every test of the shard was run and accepted.
    flawless: bool
    # With the validator's time and ours. None if no test was run.
    seconds_per_test: float | None = None


class GradeShard(Job[GradingEvent, ShardEnd], frozen=True):
    """Runs the problem's tests in order. One that takes too long stops early, to be shared out."""

    problem: Problem
    program: Program
    watched: bool = False
    expected_seconds: float = SHARD_SECONDS

    def languages(self) -> set[str]:
        problem = self.problem
        helpers = (*problem.output_validators, problem.interactor, problem.static_validator)
        used = {self.program.language, *(each.program.language for each in helpers if each)}
        return used - {"script"}

    def run(self, context: Context[GradingEvent]) -> ShardEnd:
        tests = self.problem.tests
        watch = context.emit if self.watched else None
        verdicts: list[Verdict] = []
        patience = max(1.25 * self.expected_seconds, LEAST_PATIENCE_SECONDS)
        began = time.monotonic()
        with closing(
            context.engine.grade(self.problem, self.program, tests, watch=watch)
        ) as events:
            for event in events:
                context.emit(event)
                if isinstance(event, Compilation):
                    began = time.monotonic()
                    continue
                verdicts.append(event.verdict)
                if time.monotonic() - began > patience:
                    break
        pace = (time.monotonic() - began) / len(verdicts) if verdicts else None
        return ShardEnd(verdicts.count(Verdict.AC) == len(tests), pace)


class RunGrader(Job[None, Outcome], frozen=True):
    """Totals the results with the problem's own grader, which must run in the sandbox."""

    problem: Problem
    results: dict[str, TestResult]

    def languages(self) -> set[str]:
        return {self.problem.grader.language} - {"script"} if self.problem.grader else set()

    def run(self, context: Context[None]) -> Outcome:
        outcome = context.engine.outcome(self.problem, self.results)
        return outcome or Outcome(Verdict.JE, judge_message="The grader asked for a skipped test.")


def for_grading(problem: Problem, tests: Sequence[Test]) -> Problem:
    """Only these tests, and none of the files that grading has no use for."""
    return replace(
        for_running(problem),
        tests=tuple(tests),
        input_validators=(),
        submissions=(),
        answers="none",
        generators={},
    )
