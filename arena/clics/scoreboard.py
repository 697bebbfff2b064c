"""The site's table in CLICS's shape."""

from datetime import timedelta

from django.utils import timezone
from msgspec.structs import replace

from arena.clics import activity, times
from arena.clics.perspective import Object, Perspective
from arena.standings.compute import compute_table
from arena.standings.records import Cell, Column, Row, with_ranks


def scoreboard(view: Perspective, group: str | None) -> Object:
    table = view.table
    if group:
        members = [entrant for entrant in view.field.entrants if entrant.kind == group]
        table = compute_table(replace(view.field, entrants=members))
    ranked = sorted(with_ranks(table.rows), key=lambda pair: (pair[0], pair[1].name.casefold()))
    rows = [
        {
            "rank": rank,
            "team_id": str(row.id),
            "score": _total(view, row),
            "problems": [
                _cell(view, column, cell or Cell())
                for column, cell in zip(table.columns, row.cells, strict=True)
            ],
        }
        for rank, row in ranked
    ]
    return {**view.when(timezone.now()), "state": next(activity.state(view)), "rows": rows}


def _total(view: Perspective, row: Row) -> Object:
    solved = sum(cell.solved for cell in row.cells if cell)
    total: Object = {"score": row.points}
    if view.pass_fail:
        total = {"num_solved": solved, "total_time": times.relative(timedelta(minutes=row.penalty))}
    scored = solved if view.pass_fail else row.points
    return total | {"time": _time(view, row.seconds) if scored else None}


def _cell(view: Perspective, column: Column, cell: Cell) -> Object:
    name, value = ("solved", cell.solved) if view.pass_fail else ("score", max(cell.points or 0, 0))
    return {
        "problem_id": str(column.id),
        "num_judged": cell.tries,
        "num_pending": cell.pending,
        name: value,
        **({"time": _time(view, cell.seconds or 0)} if value else {}),
    }


def _time(view: Perspective, seconds: float) -> str:
    """The ICPC's rules count whole minutes."""
    return times.relative(timedelta(seconds=seconds // 60 * 60 if view.pass_fail else seconds))
