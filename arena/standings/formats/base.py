"""What a format decides: a cell from one entrant's attempts, and an order from a row's cells."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from arena.standings.records import Attempt, Cell, Column, Result, Rules
from judge.results import Verdict

FULL_POINTS = 100


class Format(ABC):
    """Attempts always come in the order in which they were made."""

    title: str
    total_heading = "Points"
    has_penalty = False
    # Points are rounded to this many places, so that tables are ordered by what they show.
    decimals = 3
    # How much of a judging it reads, beyond the verdict and the score.
    reads_subtasks = False
    reads_tests = False

    @abstractmethod
    def describe(self, rules: Rules) -> list[str]:
        """The rules in words, a paragraph each."""

    @abstractmethod
    def cell(self, rules: Rules, column: Column, attempts: Sequence[Attempt]) -> Cell: ...

    @abstractmethod
    def key(self, points: float, cells: Sequence[tuple[Column, Cell]]) -> tuple[float, ...]:
        """Orders rows, lowest first, given the total and the cells that are not empty."""

    @abstractmethod
    def finalists(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        """Those that go on to the final tests."""


def compiled(attempts: Sequence[Attempt]) -> list[tuple[Attempt, Result]]:
    return [(each, each.result) for each in attempts if each.result and each.result.compiled]


def count_pending(attempts: Sequence[Attempt]) -> int:
    return sum(attempt.result is None for attempt in attempts)


def last_improvement(cells: Sequence[tuple[Column, Cell]]) -> float:
    return max([cell.seconds or 0 for _, cell in cells if cell.points], default=0)


def valid_score(column: Column, result: Result) -> float | None:
    """A failed test adds nothing to a total, which must not pay off when less is better."""
    if not column.scored:
        return FULL_POINTS if result.verdict == Verdict.AC else None
    if column.minimise and (result.failed_tests or result.verdict != Verdict.AC):
        return None
    return result.score


def solves(column: Column, score: float | None) -> bool:
    full_score = column.full_score if column.scored else FULL_POINTS
    return not column.minimise and None not in (score, full_score) and score == full_score


def share_of_par(column: Column, score: float) -> float | None:
    """1 for a score level with the par, and more for a better one."""
    par = column.par if column.scored else FULL_POINTS
    if par is None:
        return None
    more, less = (par, score) if column.minimise else (score, par)
    return max(more / less, 0) if less > 0 else float(more >= less)
