"""What both scoring formats share: the tree of test groups, and the one rounding rule.

Scores are exact fractions while they are combined. Each figure that is reported is rounded once,
to six decimal places, with halves going away from zero.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from judge.problem import Problem, Test
from judge.results import GroupResult, TestResult, Verdict

PLACES = 6

# A legacy grader: flags and the members' results in, the group's result out.
Graded = tuple[Verdict, Fraction]
Grader = Callable[[Sequence[str], Sequence[Graded]], Graded]


class GraderError(Exception):
    """A custom grader crashed or printed nonsense."""


def round_score(score: Fraction) -> Decimal:
    units, places = int(abs(score) * 10**PLACES + Fraction(1, 2)), PLACES
    while places and units % 10 == 0:
        units, places = units // 10, places - 1
    return Decimal(f"{-units if score < 0 else units}e-{places}")


@dataclass(frozen=True, slots=True)
class Tally:
    """The result of a test or a group, and the test that gave it its verdict."""

    verdict: Verdict
    score: Fraction | None = None
    deciding: TestResult | None = None
    fault: str = ""


class WalkEndedError(Exception):
    """A judge error, which no later test can change."""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally


class Walk:
    """One pass over the tests. A test without a result is noted, and taken as passed for now."""

    def __init__(
        self, problem: Problem, results: Mapping[str, TestResult], grader: Grader | None
    ) -> None:
        self.problem = problem
        self.results = results
        self.grader = grader
        self.rules = {group.name: group.scoring for group in problem.groups}
        self.members = _members(problem.tests)
        self.run_counts = Counter(test.group for test in problem.tests if not test.static)
        self.missing: list[Test] = []
        self.counted: set[str] = set()
        self.accepted: set[str] = set()
        self.groups: dict[str, GroupResult] = {}
        self.test_scores: dict[str, Fraction] = {}
        # Whether everything so far is final.
        self.certain = True

    def visit(self, test: Test) -> TestResult | None:
        result = self.results.get(test.id)
        if result is None:
            self.missing.append(test)
            self.certain = False
            return None
        self.counted.add(test.id)
        if result.verdict == Verdict.AC:
            self.accepted.add(test.id)
        elif result.verdict == Verdict.JE:
            self.fault(f"{test.name}: {result.judge_message}", result)
        return result

    def fault(self, message: str, result: TestResult | None = None) -> None:
        """Ends the walk, unless an earlier test could still fail and have this one skipped."""
        if self.certain:
            raise WalkEndedError(Tally(Verdict.JE, deciding=result, fault=message))

    def record(self, name: str, tally: Tally | None, max_score: Decimal | None) -> None:
        """`tally` is None for a group that was not run."""
        score = tally.score if tally else Fraction(0)
        self.groups[name] = GroupResult(
            name,
            tally.verdict if tally else None,
            None if score is None else round_score(score),
            max_score,
        )


def _members(tests: Sequence[Test]) -> dict[str, list[Test | str]]:
    """Each group's tests and the names of its subgroups, in order. Empty groups are left out."""
    members: dict[str, list[Test | str]] = {"": []}

    def group(name: str) -> list[Test | str]:
        if name not in members:
            members[name] = []
            group(name.rpartition("/")[0]).append(name)
        return members[name]

    for test in tests:
        group(test.group).append(test)
    return members
