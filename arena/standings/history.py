"""The leaders' totals over time."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from arena.standings.compute import as_counted, group_attempts, make_row
from arena.standings.formats import FORMATS
from arena.standings.records import Attempt, Cell, Row, Table

LEADERS = 6
MOST_STEPS = 80


class Progress(Struct, frozen=True):
    entrant: int
    # Pairs of seconds and the total from then on.
    steps: list[tuple[float, float]]


def progress(table: Table, row: Row, attempts: Iterable[Attempt]) -> Progress:
    """Earlier scores are valued as they would be now: against today's bests and reference."""
    form, grouped = FORMATS[table.rules.format], group_attempts(attempts)
    counted = [as_counted(form, column, grouped[column.id][row.id]) for column in table.columns]
    cells: list[Cell | None] = [None] * len(counted)
    included = [0] * len(counted)
    steps: list[tuple[float, float]] = []
    for seconds in _thinned(sorted({each.seconds for made in counted for each in made})):
        for index, (column, made) in enumerate(zip(table.columns, counted, strict=True)):
            so_far = [attempt for attempt in made if attempt.seconds <= seconds]
            if len(so_far) > included[index]:
                included[index], cells[index] = len(so_far), form.cell(table.rules, column, so_far)
        points = make_row(table.rules, table.columns, row, cells).points
        if points != (steps[-1][1] if steps else 0):
            steps.append((seconds, points))
    return Progress(row.id, steps)


def _thinned(moments: Sequence[float]) -> Sequence[float]:
    """Evenly, and keeping the last."""
    return moments[:: -(len(moments) // MOST_STEPS + 1)][::-1]
