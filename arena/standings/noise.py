"""Which neighbouring ranks the tests cannot tell apart, by a paired bootstrap.

Each resample draws a problem's tests with replacement, the same draw for every entrant. Two
neighbours are within noise when the middle 95% of their resampled differences includes zero.
"""

from collections.abc import Mapping, Sequence
from heapq import nsmallest
from math import inf, isclose

import numpy as np

from arena.standings.formats import FORMATS
from arena.standings.formats.relative import points_by_test
from arena.standings.per_test import Matrix, score_matrix
from arena.standings.records import Cell, Column, Result, Row, Table

DEPTH = 50
RESAMPLES = 1000
OVERALL = 0


def contenders(table: Table) -> dict[int, list[Row]]:
    """The top of the table and of each scored problem's ranking, by column id."""
    if FORMATS[table.rules.format].has_penalty or not any(c.scored for c in table.columns):
        return {}
    ranked = [row for row in table.rows if row.ranked]
    tops = {OVERALL: ranked[:DEPTH]}
    for index, column in enumerate(table.columns):
        if column.scored:
            scored = [
                (_problem_key(column, cell), row.id, row)
                for row in ranked
                if (cell := row.cells[index]) and (cell.points or cell.score is not None)
            ]
            tops[column.id] = [row for _, _, row in nsmallest(DEPTH, scored)]
    return tops


def close_neighbours(
    table: Table, tops: Mapping[int, Sequence[Row]], results: Mapping[int, Result]
) -> dict[int, list[tuple[int, int]]]:
    """Pairs of entrants, the higher first. `results` has the counted submissions by id."""
    close = {}
    for ranking, rows in tops.items():
        totals = np.zeros((len(rows), RESAMPLES))
        for index, column in enumerate(table.columns):
            if ranking in (OVERALL, column.id):
                cells = [row.cells[index] for row in rows]
                totals += _resampled(table, column, cells, results)
        low, high = np.quantile(totals[:-1] - totals[1:], [0.025, 0.975], axis=1)
        # Where nothing varies, a tie is a tie and not noise.
        doubtful = np.flatnonzero((low <= 0) & (high >= 0) & (high > low))
        close[ranking] = [(rows[at].id, rows[at + 1].id) for at in doubtful.tolist()]
    return close


def _problem_key(column: Column, cell: Cell) -> tuple[float, ...]:
    cost = inf if cell.score is None else cell.score if column.minimise else -cell.score
    return -(cell.points or 0), cost, cell.seconds or 0


def _resampled(
    table: Table, column: Column, cells: Sequence[Cell | None], results: Mapping[int, Result]
) -> Matrix:
    """Each cell's points in each resample: constant, unless they come from a sum of tests."""
    points = np.array([(cell.points or 0) if cell else 0 for cell in cells], dtype=np.float64)
    resampled = np.repeat(points[:, None], RESAMPLES, axis=1)
    summed = {
        row: result
        for row, cell in enumerate(cells)
        if cell and cell.points and (result := results.get(cell.submission or 0))
        if _is_sum_of_tests(result)
    }
    if not summed:
        return resampled
    rows, chosen = list(summed), list(summed.values())
    relative = FORMATS[table.rules.format].reads_tests
    worth = points_by_test(column, chosen) if relative else np.nan_to_num(score_matrix(chosen)[1])
    tests = worth.shape[1]
    # A fixed seed keeps the marks from flickering.
    draws = np.random.default_rng(column.id).multinomial(tests, [1 / tests] * tests, RESAMPLES)
    share = worth @ draws.T / worth.sum(axis=1, keepdims=True)
    # Positive points for a cost are inversely proportional to it.
    inverse = column.minimise and not relative and points[rows].min() > 0
    resampled[rows] *= 1 / np.maximum(share, 1e-9) if inverse else share
    return resampled


def _is_sum_of_tests(result: Result) -> bool:
    total = np.frombuffer(result.test_scores).sum()
    return bool(total) and isclose(total, result.score or 0, rel_tol=1e-6)
