"""When one run's result may stand for another's."""

import hashlib
from collections.abc import Iterable

import msgspec

from judge.checking.ruling import Credit
from judge.grading.sources import included_files
from judge.problem import Problem, Program, Scoring, Test
from judge.results import TestResult, Verdict


def result_keys(problem: Problem, program: Program, tests: Iterable[Test]) -> dict[str, str]:
    """By test id, a hash of all that the test's result depends on.

    Names, order and points are left out. Give a reused result the `test_id` of its new test.
    """
    limits = msgspec.structs.replace(
        problem.limits,
        accepted_to_time_limit=0,
        time_limit_to_exceeded=0,
        time_resolution=0,
        strict_margins=False,
    )
    shared = _digest(
        program,
        included_files(problem, program.language),
        limits,
        problem.output_validators,
        problem.interactor,
        problem.multi_pass,
    )
    return {
        test.id: _digest(
            shared,
            test.input,
            test.answer,
            test.args,
            test.output_validator_args,
            test.files,
            test.static and problem.static_validator,
            credit_of(problem, test),
            # A detailed result holds more, and may be shown to its author.
            is_detailed(test) and (problem.visualizer, test.visualizer_args),
        )
        for test in tests
    }


def is_reusable(result: TestResult) -> bool:
    return result.verdict != Verdict.JE


def is_detailed(test: Test) -> bool:
    return test.is_sample or test.full_feedback


def credit_of(problem: Problem, test: Test) -> Credit:
    if not problem.scored:
        return "none"
    rule = next((group.scoring for group in problem.groups if group.name == test.group), None)
    if not isinstance(rule, Scoring) or test.is_sample:
        return "share"
    if rule.aggregation == "pass-fail":
        return "none"
    return "points" if rule.max_score is None else "share"


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()
