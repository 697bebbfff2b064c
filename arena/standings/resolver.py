"""The order in which a frozen table is revealed: from the bottom up, a cell at a time."""

from bisect import insort

from msgspec import Struct

from arena.standings.compute import make_row
from arena.standings.records import Row, Table, place


class Step(Struct, frozen=True):
    """Reveals the cell at `column`, giving `row`. With no column, the row's place is final."""

    row: Row
    column: int | None = None


def reveal_steps(frozen: Table, final: Table) -> list[Step]:
    """Both tables must have the same columns and entrants."""
    unsettled = sorted(frozen.rows, key=place)
    current = {row.id: row for row in unsettled}
    goals = {row.id: row for row in final.rows}
    steps = []
    for last in reversed(final.rows):
        # A result can also take points away, so the lowest row may not be the one to end there.
        while (row := unsettled[-1]) != last:
            if row == goals[row.id]:
                row = current[last.id]
                unsettled.remove(row)
            else:
                unsettled.pop()
            step = _reveal_one(final, row, goals[row.id])
            current[row.id] = step.row
            insort(unsettled, step.row, key=place)
            steps.append(step)
        steps.append(Step(unsettled.pop()))
    return steps


def _reveal_one(final: Table, row: Row, goal: Row) -> Step:
    cells = list(row.cells)
    column = next(index for index, cell in enumerate(cells) if cell != goal.cells[index])
    cells[column] = goal.cells[column]
    return Step(make_row(final.rules, final.columns, row, cells), column)
