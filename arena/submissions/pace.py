"""How long tests are expected to take, which decides the size of shards.

A judging starts from a guess, and goes on at the pace that its own shards show. Nothing is learnt
from other submissions, so nobody waits longer because another's program was slow.
"""

import math
from collections.abc import Sequence

from judge.jobs.grade import SHARD_SECONDS
from judge.problem import Problem, Test

QUICK_TEST_SECONDS = 0.01
MOST_TESTS_IN_SHARD = 200


def first_guess(problem: Problem) -> float:
    """For one test. Solvers of an optimisation problem take all the time that they are given."""
    secret = [group.scoring for group in problem.groups if group.name == "secret"]
    open_ended = problem.scored and any(rule.max_score is None for rule in secret)
    return (problem.limits.time_seconds or 1) if open_ended else QUICK_TEST_SECONDS


def split(tests: Sequence[Test], seconds_per_test: float) -> list[Sequence[Test]]:
    """Runs of tests in order, as few and as even as their expected time allows."""
    most = min(max(int(SHARD_SECONDS / seconds_per_test), 1), MOST_TESTS_IN_SHARD)
    size = math.ceil(len(tests) / math.ceil(len(tests) / most))
    return [tests[start : start + size] for start in range(0, len(tests), size)]
