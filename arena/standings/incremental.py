"""A table kept up to date as attempts and entrants change.

A changed cell is rebuilt from all of its attempts, so results may arrive in any order and be
revised. What depends on the whole field (first solves, best scores) is redone for the column.
"""

from collections import defaultdict

from msgspec.structs import replace

from arena.standings.compute import (
    as_counted,
    first_solver,
    in_order,
    is_shown,
    last_result,
    make_row,
    with_best_scores,
)
from arena.standings.formats import FORMATS
from arena.standings.formats.relative import Relative, points_by_test
from arena.standings.records import Attempt, Cell, Entrant, Field, Result, Row, Table, place


class IncrementalTable:
    """Make any number of changes, then call `settle`."""

    def __init__(self, field: Field) -> None:
        self.rules = field.rules
        self.columns = {column.id: column for column in field.columns}
        self.entrants: dict[int, Entrant] = {}
        self.rows: dict[int, Row] = {}
        self._format = FORMATS[field.rules.format]
        # By column, then by entrant.
        self._attempts: dict[int, dict[int, dict[int, Attempt]]] = defaultdict(dict)
        self._cells: dict[int, dict[int, Cell]] = defaultdict(dict)
        self._last_results: dict[int, dict[int, Result | None]] = defaultdict(dict)
        self._stale_cells: dict[int, set[int]] = defaultdict(set)
        self._stale_rows: set[int] = set()
        for entrant in field.entrants:
            self.put_entrant(entrant)
        for attempt in field.attempts:
            self.put_attempt(attempt)
        self.settle()

    def put_entrant(self, entrant: Entrant) -> None:
        """Adds the entrant afresh, without attempts."""
        self.remove_entrant(entrant.id)
        self.entrants[entrant.id] = entrant

    def remove_entrant(self, entrant: int) -> None:
        self._stale_rows.add(entrant)
        if self.entrants.pop(entrant, None):
            for column, attempts in self._attempts.items():
                if attempts.pop(entrant, None):
                    self._stale_cells[column].add(entrant)

    def put_attempt(self, attempt: Attempt) -> None:
        if attempt.entrant in self.entrants and attempt.column in self.columns:
            self._attempts[attempt.column].setdefault(attempt.entrant, {})[attempt.id] = attempt
            self._stale_cells[attempt.column].add(attempt.entrant)

    def settle(self) -> tuple[list[Row], list[int]]:
        """Returns the rows that differ from before, and the ids of those that have gone."""
        while self._stale_cells:
            self._settle_column(*self._stale_cells.popitem())
        columns = list(self.columns.values())
        changed, removed = [], []
        for stale in sorted(self._stale_rows):
            entrant = self.entrants.get(stale)
            cells = [self._cells[column].get(stale) for column in self.columns]
            if entrant and is_shown(row := make_row(self.rules, columns, entrant, cells)):
                if row != self.rows.get(stale):
                    self.rows[stale] = row
                    changed.append(row)
            elif self.rows.pop(stale, None):
                removed.append(stale)
        self._stale_rows.clear()
        return changed, removed

    def table(self) -> Table:
        return Table(self.rules, list(self.columns.values()), sorted(self.rows.values(), key=place))

    def _settle_column(self, column_id: int, stale: set[int]) -> None:
        column, cells = self.columns[column_id], self._cells[column_id]
        results = self._last_results[column_id]
        for entrant in stale:
            cells.pop(entrant, None)
            results.pop(entrant, None)
            if made := self._attempts[column_id].get(entrant):
                attempts = as_counted(self._format, column, in_order(made.values()))
                cells[entrant] = self._format.cell(self.rules, column, attempts)
                if self._format.reads_tests:
                    results[entrant] = last_result(attempts)
        self._stale_rows |= stale

        # Unless the holder's own cell changed, only the changed cells can displace it.
        holder = column.first_solver
        rivals = cells.keys() if holder in stale else cells.keys() & {holder, *stale}
        first = first_solver({entrant: cells[entrant] for entrant in rivals}, self.entrants)
        self.columns[column_id] = replace(column, first_solver=first)
        if isinstance(self._format, Relative) and column.scored:
            self._follow_best_scores(self._format, column_id)

    def _follow_best_scores(self, form: Relative, column_id: int) -> None:
        before, cells = self.columns[column_id], self._cells[column_id]
        results = {each: last for each, last in self._last_results[column_id].items() if last}
        column = self.columns[column_id] = with_best_scores(before, results, self.entrants)
        if column.best == before.best:
            return
        totals = points_by_test(column, list(results.values())).sum(axis=1).tolist()
        for entrant, total in zip(results, totals, strict=True):
            points = form.weighted(column, total)
            if points != cells[entrant].points:
                cells[entrant] = replace(cells[entrant], points=points)
                self._stale_rows.add(entrant)
