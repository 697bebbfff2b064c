from collections.abc import Sequence

from arena.standings.formats.base import valid_score
from arena.standings.formats.one_submission import BEST_OR_LAST, EARLIER_WINS, OneSubmission
from arena.standings.records import Cell, Column, Result, Rules


class Absolute(OneSubmission):
    title = "Heuristic, absolute: the sum of the tests' scores"
    total_heading = "Score"
    decimals = 6

    def describe(self, rules: Rules) -> list[str]:
        return [
            "A problem is worth the sum of your scores on its tests, and a failed test scores 0. "
            "A pass/fail problem is worth 100.",
            "Where less is better, a submission counts only if it passes every test, and its score "
            "is subtracted. Whoever has such a submission for more of those problems ranks higher, "
            "whatever the totals.",
            BEST_OR_LAST,
            EARLIER_WINS,
        ]

    def points(self, column: Column, result: Result) -> float:
        score = valid_score(column, result) or 0
        return -score if column.minimise else score

    def key(self, points: float, cells: Sequence[tuple[Column, Cell]]) -> tuple[float, ...]:
        minimised = sum(column.minimise and cell.score is not None for column, cell in cells)
        return -minimised, *super().key(points, cells)
