"""Results as files."""

import csv
import io
import re
from collections.abc import Callable
from typing import NamedTuple

import msgspec
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join

from arena.standings.formats import FORMATS
from arena.standings.formats.base import Format
from arena.standings.records import Cell, Column, Row
from arena.standings.results import Results
from arena.standings.rules import rules_in_words

# Also after a character at which a spreadsheet in another locale would start a new cell.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])")


def as_csv(results: Results) -> bytes:
    form, columns = FORMATS[results.table.rules.format], results.table.columns
    parts = ["tries", "minute"] if form.has_penalty else ["points", "score"]
    header = ["Rank", "Name", "Affiliation", "Logins", "Kind", form.total_heading]
    header += ["Penalty"] * form.has_penalty
    header += [f"{column.label} {part}" for column in columns for part in parts]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, [*header, "Status"]))
    for rank, row in results.rows:
        words = row.name, row.affiliation, " ".join(results.logins.get(row.id, ())), row.kind
        figures = [row.points, *[row.penalty] * form.has_penalty]
        figures_by_cell = (figure for cell in row.cells for figure in _figures(form, cell))
        numbers = map(_number, [*figures, *figures_by_cell])
        writer.writerow([rank, *map(_inert, words), *numbers, results.status])
    # Without the mark, Excel misreads every name that is not ASCII.
    return text.getvalue().encode("utf-8-sig")


def as_json(results: Results) -> bytes:
    contest, columns = results.contest, results.table.columns
    return msgspec.json.encode(
        {
            "contest": {"slug": contest.slug, "title": contest.title, "format": contest.format},
            "made_at": results.made_at,
            "final": not results.caveats,
            "caveats": results.caveats,
            "problems": [
                {"label": each.label, "title": results.titles.get(each.id), "weight": each.weight}
                for each in columns
            ],
            "rows": [
                row_as_dict(rank, row, columns) | {"logins": results.logins.get(row.id, [])}
                for rank, row in results.rows
            ],
        }
    )


def row_as_dict(rank: int | None, row: Row, columns: list[Column]) -> dict[str, object]:
    cells = {
        column.label: msgspec.structs.asdict(cell) | {"first": column.first_solver == row.id}
        for column, cell in zip(columns, row.cells, strict=True)
        if cell
    }
    names = "id", "name", "affiliation", "kind", "points", "penalty"
    return {"rank": rank, **{name: getattr(row, name) for name in names}, "problems": cells}


def as_html(results: Results) -> bytes:
    form, columns = FORMATS[results.table.rules.format], results.table.columns
    # Django's templates would take seconds over a hundred thousand cells.
    rows = [
        (rank, row, _number(row.points), _cells_html(form, row, columns))
        for rank, row in results.rows
    ]
    context = {
        "results": results,
        "format": form,
        "headings": [(each.label, results.titles.get(each.id, "")) for each in columns],
        "rows": rows,
        "rules": rules_in_words(results.contest),
    }
    return render_to_string("standings/export.html", context).encode()


class Export(NamedTuple):
    content_type: str
    write: Callable[[Results], bytes]


EXPORTS = {
    "csv": Export("text/csv; charset=utf-8", as_csv),
    "json": Export("application/json", as_json),
    "html": Export("text/html; charset=utf-8", as_html),
}


def _inert(text: str) -> str:
    return _FORMULA_START.sub(r"\1'", text)


def _number(value: float | None) -> str:
    return "" if value is None else f"{value + 0:.6f}".rstrip("0").rstrip(".")


def _figures(form: Format, cell: Cell | None) -> tuple[float | None, float | None]:
    if cell is None:
        return None, None
    if form.has_penalty:
        return cell.tries + cell.pending, None if cell.seconds is None else cell.seconds // 60
    return cell.points, cell.score


def _cells_html(form: Format, row: Row, columns: list[Column]) -> str:
    return format_html_join(
        "",
        "{}",
        (
            (_cell_html(form, cell, column.first_solver == row.id),)
            for column, cell in zip(columns, row.cells, strict=True)
        ),
    )


def _cell_html(form: Format, cell: Cell | None, first: bool) -> str:
    if cell is None or not (cell.tries or cell.pending):
        return format_html("<td>{}</td>", "")
    if form.has_penalty:
        figure = f"+{cell.tries - 1 or ''}" if cell.solved else f"−{cell.tries}" * bool(cell.tries)
        detail = _number(_figures(form, cell)[1])
    else:
        figure, detail = _number(cell.points), _number(cell.score)
    if cell.pending:
        figure += f" ?{cell.pending}"
    earned = cell.points != 0 or cell.score is not None
    state = "pending" if cell.pending else "first" if first else "good" if earned else "bad"
    return format_html('<td class="{}">{}<small>{}</small></td>', state, figure, detail)
