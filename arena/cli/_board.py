"""Standings on a terminal. As on the page, every state is told by text as well as by colour."""

from typing import Any

from rich.text import Text

from arena.cli._tables import plain

GAP = "  "
NAME_WIDTHS = (12, 40)
NAME = 1


def draw(table: Any, width: int | None) -> Text:
    """Where it is too wide, names are shortened, and then the last problems left out."""
    own, rows = table["own"], table["items"]
    if own and own not in rows:
        rows = [*rows, own]
    headings = ["Rank", "Name", table["total_heading"], *["Penalty"] * table["has_penalty"]]
    headings += [plain(column["label"]) for column in table["columns"]]
    grid = [[Text(heading, "bold") for heading in headings]]
    grid += [_cells(table, row) for row in rows]

    widths = [max(cell.cell_len for cell in column) for column in zip(*grid, strict=True)]
    excess = sum(widths) + len(GAP) * (len(widths) - 1) - width if width else 0
    if width:
        widths[NAME] = min(widths[NAME], NAME_WIDTHS[1], max(widths[NAME] - excess, NAME_WIDTHS[0]))
        while len(widths) > 3 and sum(widths) + len(GAP) * (len(widths) - 1) > width:
            widths.pop()

    notes = ["frozen"] * table["frozen"] + [f"{table['count']:,} row{'s' * (table['count'] != 1)}"]
    if hidden := len(headings) - len(widths):
        notes.append(f"{hidden} more columns in a wider terminal")
    title = Text.assemble((_one_line(table["title"]), "bold"), (f" ({', '.join(notes)})", "dim"))
    return Text("\n").join([title, *(_line(cells, widths) for cells in grid)])


def _line(cells: list[Text], widths: list[int]) -> Text:
    cells[NAME].truncate(widths[NAME], overflow="ellipsis", pad=True)
    for cell, width in zip(cells, widths, strict=False):
        cell.align("right", width)
    line = Text(GAP).join(cells[: len(widths)])
    line.rstrip()
    return line


def _cells(table: Any, row: Any) -> list[Text]:
    is_own = row == table["own"]
    badges = ["you"] * is_own + [row["kind"]] * (row["kind"] != "official")
    name = _one_line(row["name"]) + "".join(f" ({badge})" for badge in badges)
    style = "bold cyan" if is_own else "" if row["rank"] else "dim"
    only_costs = all(column["minimise"] for column in table["columns"])
    total = _figure(abs(row["points"]) if only_costs else row["points"], table["decimals"])
    figures = [str(row["rank"] or ""), name, total, *[str(row["penalty"])] * table["has_penalty"]]
    results = zip(row["cells"], table["columns"], strict=True)
    return [Text(text, style) for text in figures] + [_result(table, *each) for each in results]


def _result(table: Any, cell: Any, column: Any) -> Text:
    if not cell or not (cell["tries"] or cell["pending"]):
        return Text(".", "dim")
    pending = "?" * bool(cell["pending"])
    if not (cell["solved"] or cell["points"] != 0 or cell["score"] is not None):
        failed = f"-{cell['tries']}" if cell["tries"] else ""
        return Text(failed + pending, "yellow" if pending else "red")
    if table["has_penalty"]:
        return Text(f"+{cell['tries'] - 1 or ''}", "green")
    if cell["points"] is None:
        return Text("?", "yellow")
    points = abs(cell["points"]) if column["minimise"] else cell["points"]
    return Text(_figure(points, table["decimals"]) + pending, "green" if cell["solved"] else "")


def _figure(value: float, decimals: int) -> str:
    return f"{round(value, decimals) or 0:,.15g}"


def _one_line(text: str) -> str:
    return " ".join(plain(text).split())
