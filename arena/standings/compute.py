"""Standings as a pure function of a field. `incremental` is tested equal to it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from arena.standings.formats import FORMATS
from arena.standings.formats.base import Format, compiled, last_improvement
from arena.standings.formats.relative import best_scores
from arena.standings.records import (
    Attempt,
    Cell,
    Column,
    Entrant,
    Field,
    Result,
    Row,
    Rules,
    Table,
    place,
)
from judge.results import Verdict

ELIMINATED = Result(Verdict.WA)


def compute_table(field: Field) -> Table:
    form = FORMATS[field.rules.format]
    entrants = {entrant.id: entrant for entrant in field.entrants}
    grouped = group_attempts(field.attempts)
    columns, cells = [], []
    for column in field.columns:
        tries = {
            entrant: as_counted(form, column, attempts)
            for entrant, attempts in grouped[column.id].items()
            if entrant in entrants
        }
        if form.reads_tests:
            results = {entrant: last_result(attempts) for entrant, attempts in tries.items()}
            column = with_best_scores(column, results, entrants)
        by_entrant = {each: form.cell(field.rules, column, tries[each]) for each in tries}
        columns.append(replace(column, first_solver=first_solver(by_entrant, entrants)))
        cells.append(by_entrant)
    rows = [
        make_row(field.rules, columns, entrant, [each.get(entrant.id) for each in cells])
        for entrant in field.entrants
    ]
    return Table(field.rules, columns, sorted(filter(is_shown, rows), key=place))


def is_shown(row: Row) -> bool:
    """A baseline's name would tell of a problem that the table does not show."""
    return row.kind != "baseline" or any(row.cells)


def in_order(attempts: Iterable[Attempt]) -> list[Attempt]:
    return sorted(attempts, key=lambda attempt: (attempt.seconds, attempt.id))


def group_attempts(attempts: Iterable[Attempt]) -> dict[int, dict[int, list[Attempt]]]:
    """By column, then by entrant, in order."""
    grouped: dict[int, dict[int, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    for attempt in in_order(attempts):
        grouped[attempt.column][attempt.entrant].append(attempt)
    return grouped


def as_counted(form: Format, column: Column, attempts: Sequence[Attempt]) -> Sequence[Attempt]:
    """In the final phase, no provisional score is left to fall back on."""
    if not column.in_final_phase:
        return attempts
    results: dict[int, Result | None] = {each.id: ELIMINATED for each, _ in compiled(attempts)}
    results.update({attempt.id: attempt.final_result for attempt in form.finalists(attempts)})
    return [replace(each, result=results.get(each.id, each.result)) for each in attempts]


def last_result(attempts: Sequence[Attempt]) -> Result | None:
    tried = compiled(attempts)
    return tried[-1][1] if tried else None


def with_best_scores(
    column: Column, results: Mapping[int, Result | None], entrants: Mapping[int, Entrant]
) -> Column:
    ranked: list[Result] = []
    unranked: list[Result] = []
    for entrant, result in results.items():
        if result:
            (ranked if entrants[entrant].ranked else unranked).append(result)
    return replace(column, best=best_scores(column, ranked, unranked))


def first_solver(cells: Mapping[int, Cell], entrants: Mapping[int, Entrant]) -> int | None:
    solves = [
        (cell.seconds, cell.submission, entrant)
        for entrant, cell in cells.items()
        if cell.solved and entrants[entrant].ranked
    ]
    return min(solves)[-1] if solves else None


def make_row(
    rules: Rules, columns: Sequence[Column], entrant: Entrant | Row, cells: Sequence[Cell | None]
) -> Row:
    form = FORMATS[rules.format]
    filled = [(column, cell) for column, cell in zip(columns, cells, strict=True) if cell]
    points = round(sum([cell.points or 0 for _, cell in filled]), form.decimals)
    return Row(
        entrant.id,
        entrant.name,
        entrant.affiliation,
        entrant.kind,
        entrant.ranked,
        form.key(points, filled),
        points,
        sum([cell.penalty for _, cell in filled]),
        tuple(cells),
        last_improvement(filled),
    )
