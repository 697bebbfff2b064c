"""What standings are computed from, and what they come to. Nothing here knows the database."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from judge.results import Verdict


class Result(Struct, frozen=True, gc=False):
    """A finished judging. A judge error is none: its submission stays pending."""

    verdict: Verdict
    score: float | None = None
    failed_tests: int = 0
    # Scores by subtask, where they add up to `score`.
    subtasks: dict[str, float] | None = None
    # The accepted tests and their scores, packed as float64: a contest can hold millions.
    test_ids: tuple[str, ...] = ()
    test_scores: bytes = b""

    @property
    def compiled(self) -> bool:
        return self.verdict != Verdict.CE


class Attempt(Struct, frozen=True, gc=False):
    """A submission, at `seconds` on its entrant's own clock. Behind a freeze it has no result."""

    id: int
    entrant: int
    column: int
    seconds: float
    result: Result | None = None
    final_result: Result | None = None


class Entrant(Struct, frozen=True, gc=False):
    id: int
    name: str
    affiliation: str = ""
    kind: str = "official"
    ranked: bool = True


class Column(Struct, frozen=True):
    """A contest's problem. It has no title: who may know that differs from viewer to viewer."""

    id: int
    label: str
    weight: float = 1
    scored: bool = False
    minimise: bool = False
    # The score worth 100 points; None while the reference solver has no total.
    par: float | None = 100
    # The score that solves the problem outright, if there is one.
    full_score: float | None = None
    has_final_tests: bool = False
    in_final_phase: bool = False
    # Filled in from the field: the best score on each test, and the entrant who solved it first.
    best: dict[str, float] = {}
    first_solver: int | None = None


class Rules(Struct, frozen=True):
    format: str
    penalty_minutes: int = 20


class Field(Struct, frozen=True):
    """All that a table follows from. Attempts may come in any order."""

    rules: Rules
    columns: list[Column]
    entrants: list[Entrant]
    attempts: list[Attempt]


class Cell(Struct, frozen=True, gc=False, array_like=True):
    """One entrant on one problem. Browsers read cells and rows by position."""

    # None while they wait for the reference solver's total.
    points: float | None = 0
    score: float | None = None
    solved: bool = False
    tries: int = 0
    pending: int = 0
    penalty: int = 0
    # Of the submission that counts.
    seconds: float | None = None
    submission: int | None = None


class Row(Struct, frozen=True, gc=False, array_like=True):
    id: int
    name: str
    affiliation: str
    kind: str
    ranked: bool
    # Lower comes first, and equal keys share a rank.
    key: tuple[float, ...]
    points: float
    penalty: int
    # None where nothing was submitted.
    cells: tuple[Cell | None, ...]
    # When the last of its points were earned.
    seconds: float


class Table(Struct, frozen=True):
    rules: Rules
    columns: list[Column]
    # In order.
    rows: list[Row]


def place(row: Row) -> tuple[tuple[float, ...], float, int]:
    """The sort key of rows. Within a shared rank, whoever got there first is listed first."""
    return row.key, row.seconds, row.id


def with_ranks(rows: Iterable[Row]) -> Iterator[tuple[int | None, Row]]:
    """Ties share a rank and the following ranks are skipped. Unranked rows get None."""
    count = rank = 0
    previous = None
    for row in rows:
        if row.ranked:
            count += 1
            if row.key != previous:
                rank, previous = count, row.key
        yield (rank if row.ranked else None), row
