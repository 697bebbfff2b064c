from collections.abc import Sequence

import numpy as np

from arena.standings.formats.base import valid_score
from arena.standings.formats.one_submission import EARLIER_WINS, OneSubmission
from arena.standings.per_test import Matrix, score_matrix
from arena.standings.records import Column, Result, Rules

POINTS_PER_TEST = 10**9


class Relative(OneSubmission):
    title = "Heuristic, relative: each test against the field's best"
    total_heading = "Score"
    decimals = 0
    reads_tests = True

    def describe(self, rules: Rules) -> list[str]:
        return [
            "Each test is worth 10⁹ × your score ÷ the best score on it, rounded; where less is "
            "better, 10⁹ × the best ÷ yours. A failed test is worth 0 and takes no part in the "
            "best. A pass/fail problem counts as one test.",
            "Only each entrant's last submission that compiled counts, both for their rank and for "
            "the best scores, so your total moves when others submit. Unranked rows do not affect "
            "the ranked ones.",
            EARLIER_WINS,
        ]

    def last_counts(self, column: Column) -> bool:
        return True

    def points(self, column: Column, result: Result) -> float:
        if not column.scored:
            return POINTS_PER_TEST if valid_score(column, result) else 0
        return float(points_by_test(column, [result]).sum())


def best_scores(
    column: Column, ranked: Sequence[Result], unranked: Sequence[Result]
) -> dict[str, float]:
    """Unranked rows set the best only on tests that no ranked entrant has passed."""
    pick = np.fmin if column.minimise else np.fmax
    best: dict[str, float] = {}
    for results in filter(None, (unranked, ranked)):
        tests, scores = score_matrix(results)
        best.update(zip(tests, pick.reduce(scores).tolist(), strict=True))
    return best


def points_by_test(column: Column, results: Sequence[Result]) -> Matrix:
    """A row for each result. A test on which the field has no best is worth nothing."""
    tests, scores = score_matrix(results)
    best = np.array([column.best.get(test, np.nan) for test in tests])
    more, less = (best, scores) if column.minimise else (scores, best)
    # A cost of 0 cannot be beaten, whereas a gain of 0 has earned nothing.
    points = np.where(more >= less if column.minimise else more > less, float(POINTS_PER_TEST), 0)
    np.divide(more * POINTS_PER_TEST, less, out=points, where=less > 0)
    return np.floor(np.fmax(points, 0) + 0.5)
