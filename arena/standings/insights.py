"""What is shown beside a table, and is too costly to redo for every verdict."""

from django.db.models import Q
from msgspec import Struct

from arena.standings.history import LEADERS, Progress, progress
from arena.standings.loading import Loader
from arena.standings.noise import close_neighbours, contenders
from arena.standings.records import Result, Table
from arena.standings.stored_results import to_result
from arena.submissions.models import Submission


class Insights(Struct, frozen=True):
    leaders: list[Progress] = []
    # Neighbours within noise of each other, by column id; 0 is the table as a whole.
    noise: dict[int, list[tuple[int, int]]] = {}


def insights_into(table: Table, loader: Loader) -> Insights:
    leaders = [row for row in table.rows if row.ranked and row.points][:LEADERS]
    attempts = list(loader.attempts(Q(entry__in=[row.id for row in leaders])))
    tops = contenders(table)
    results: dict[int, Result] = {}
    for index, column in enumerate(table.columns):
        if column.scored:
            cells = [row.cells[index] for rows in tops.values() for row in rows]
            counted = {cell.submission for cell in cells if cell and cell.submission}
            results |= _with_tests(counted, "final_judging" if column.in_final_phase else "judging")
    return Insights(
        [progress(table, row, attempts) for row in leaders], close_neighbours(table, tops, results)
    )


def _with_tests(submissions: set[int], judging: str) -> dict[int, Result]:
    fields = (f"{judging}__{name}" for name in ("verdict", "score", "outcome_json"))
    stored = Submission.objects.filter(pk__in=submissions).values_list("id", *fields)
    return {
        id_: result
        for id_, verdict, score, outcome in stored
        if (result := to_result(verdict, score, outcome, with_tests=True))
    }
