"""What the formats share in which one submission to each problem counts."""

from abc import abstractmethod
from collections.abc import Sequence

from arena.standings.formats.base import (
    Format,
    compiled,
    count_pending,
    last_improvement,
    solves,
    valid_score,
)
from arena.standings.records import Attempt, Cell, Column, Result, Rules

BEST_OR_LAST = (
    "Your best submission to each problem counts. Where there are final tests, your last "
    "submission that compiled counts instead."
)
EARLIER_WINS = "Of two equal totals, the one whose last improvement came earlier ranks higher."


class OneSubmission(Format):
    @abstractmethod
    def points(self, column: Column, result: Result) -> float | None:
        """Before the problem's weight."""

    def last_counts(self, column: Column) -> bool:
        return column.has_final_tests

    def cell(self, rules: Rules, column: Column, attempts: Sequence[Attempt]) -> Cell:
        tried, pending = compiled(attempts), count_pending(attempts)
        if not tried:
            return Cell(pending=pending)
        if self.last_counts(column):
            attempt, result = tried[-1]
        else:
            attempt, result = max(tried, key=lambda pair: _merit(column, pair[1]))
        score, points = valid_score(column, result), self.points(column, result)
        return Cell(
            points=None if points is None else self.weighted(column, points),
            score=score if column.scored else None,
            solved=solves(column, score),
            tries=len(tried),
            pending=pending,
            seconds=attempt.seconds,
            submission=attempt.id,
        )

    def weighted(self, column: Column, points: float) -> float:
        return round(column.weight * points, self.decimals)

    def key(self, points: float, cells: Sequence[tuple[Column, Cell]]) -> tuple[float, ...]:
        return -points, last_improvement(cells)

    def finalists(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        return [attempt for attempt, _ in compiled(attempts)[-1:]]


def _merit(column: Column, result: Result) -> float:
    score = valid_score(column, result)
    if score is None:
        return float("-inf")
    return -score if column.minimise else score
