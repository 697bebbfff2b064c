import csv
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from arena.standings.compute import compute_table
from arena.standings.records import Attempt, Column, Entrant, Field, Rules
from tests.standings.fields import AC, CE, PASS_FAIL, WA, field_of, summary, table_of

NERC = Path(__file__).parents[3] / "shared" / "data" / "contests"
TWO = [PASS_FAIL, Column(2, "B")]


def read(name):
    with (NERC / f"nerc2022-{name}.csv").open() as file:
        return list(csv.DictReader(file))


@pytest.mark.skipif(not NERC.exists(), reason="needs the NERC 2022 runs")
def test_nerc_2022_is_reproduced_in_order():
    official, runs = read("standings"), read("runs")
    # Nothing in the rules orders the teams that solved nothing. All others enter in random order.
    solvers = [row["team"] for row in official if row["solved"] != "0"]
    random.Random(1).shuffle(solvers)
    teams = solvers + [row["team"] for row in official if row["solved"] == "0"]
    outcomes = {"accepted": AC, "compilation-error": CE}
    attempts = [
        Attempt(
            at,
            teams.index(run["team"]),
            ord(run["problem"]),
            int(run["milliseconds"]) / 1000,
            outcomes.get(run["outcome"], WA),
        )
        for at, run in enumerate(runs)
    ]
    columns = [Column(ord(label), label) for label in sorted({run["problem"] for run in runs})]
    entrants = [Entrant(at, team) for at, team in enumerate(teams)]

    table = compute_table(Field(Rules("icpc"), columns, entrants, attempts[::-1]))

    assert len(official) == 281
    assert [(row.name, row.points, row.penalty) for row in table.rows] == [
        (row["team"], int(row["solved"]), int(row["penalty"])) for row in official
    ]


def test_penalty_counts_whole_minutes_and_rejections_but_not_compile_errors():
    field = field_of("icpc", TWO, ann=[(1, 1, WA), (1, 2, CE), (1, 30.99, AC), (2, 5, WA)])
    assert compute_table(field).rows[0].penalty == 50
    assert compute_table(replace(field, rules=Rules("icpc", 5))).rows[0].penalty == 35


def test_fault_35_everything_after_the_first_accept_is_ignored():
    made = [(1, 10, AC), (1, 20, WA), (1, 30, AC), (1, 40, None)]
    (cell,) = table_of("icpc", [PASS_FAIL], ann=made).rows[0].cells
    assert (cell.tries, cell.penalty, cell.pending) == (1, 10, 0)


def test_a_pending_submission_costs_nothing_yet():
    (cell,) = table_of("icpc", [PASS_FAIL], ann=[(1, 5, None), (1, 10, AC)]).rows[0].cells
    assert (cell.solved, cell.penalty, cell.pending) == (True, 10, 1)


def test_the_last_solve_breaks_ties_and_full_ties_share_a_rank():
    table = table_of(
        "icpc",
        TWO,
        late=[(1, 10, AC), (2, 50, AC)],
        ann=[(1, 20.9, AC), (2, 40.9, AC)],
        bob=[(1, 20, AC), (2, 40, AC)],
    )
    assert summary(table) == [(1, "bob", 2), (1, "ann", 2), (3, "late", 2)]


def test_weights_multiply_solves():
    columns = [PASS_FAIL, Column(2, "B", weight=2.5)]
    table = table_of("icpc", columns, ann=[(1, 1, AC)], bob=[(2, 200, AC)])
    assert summary(table) == [(1, "bob", 2.5), (2, "ann", 1)]


def test_only_a_ranked_entrant_can_be_first_to_solve():
    table = table_of("icpc", [PASS_FAIL], ["jury"], jury=[(1, 0, AC)], ann=[(1, 9, AC)])
    assert summary(table) == [(None, "jury", 1), (1, "ann", 1)]
    assert table.columns[0].first_solver == table.rows[1].id


def test_an_accept_that_fails_the_final_tests_becomes_a_rejection():
    column = replace(PASS_FAIL, has_final_tests=True, in_final_phase=True)
    table = table_of("icpc", [column], ann=[(1, 5, WA), (1, 10, AC, WA), (1, 30, AC, AC)])
    assert table.rows[0].penalty == 70
