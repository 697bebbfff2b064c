"""How long a problem's tests have been taking, which decides the size of its shards.

Only a guess, kept in the coordinator's memory: a shard that proves too long stops early.
"""

from judge.problem import Problem

QUICK_TEST_SECONDS = 0.01
# How far one shard moves the guess towards a quicker pace. A slower one is believed at once,
# since a needless split costs milliseconds and a missing one leaves workers idle.
RECOVERY = 0.3

_seconds_per_test: dict[str, float] = {}


def expected(problem: Problem) -> float:
    return _seconds_per_test.get(problem.name) or first_guess(problem)


def first_guess(problem: Problem) -> float:
    """Solvers of an optimisation problem take all the time that they are given."""
    secret = [group.scoring for group in problem.groups if group.name == "secret"]
    open_ended = problem.scored and any(rule.max_score is None for rule in secret)
    return (problem.limits.time_seconds or 1) if open_ended else QUICK_TEST_SECONDS


def observe(problem: Problem, seconds: float) -> None:
    known = _seconds_per_test.get(problem.name, seconds)
    _seconds_per_test[problem.name] = max(seconds, known + RECOVERY * (seconds - known))
