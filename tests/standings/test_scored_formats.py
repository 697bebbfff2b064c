import random
from fractions import Fraction
from math import floor

import pytest
from msgspec.structs import replace

from arena.standings.compute import compute_table
from arena.standings.formats import FORMATS
from arena.standings.records import Column
from tests.standings.fields import (
    AC,
    CE,
    COST,
    PASS_FAIL,
    SCORED,
    WA,
    random_field,
    subtasks,
    summary,
    table_of,
    tests,
)

G = 10**9


def test_ioi_takes_the_best_of_each_subtask_and_ignores_time():
    column = replace(SCORED, full_score=100)
    table = table_of(
        "ioi",
        [column],
        ann=[(1, 1, subtasks(30, 0, 10)), (1, 2, subtasks(0, 30, 40)), (1, 3, CE)],
        bob=[(1, 90, subtasks(30, 30, 40))],
        cat=[(1, 1, tests(20, 5)), (1, 2, tests(5, 10))],
    )
    assert summary(table) == [(1, "ann", 100), (1, "bob", 100), (3, "cat", 25)]
    assert table.columns[0].first_solver == table.rows[0].id


def test_points_are_measured_against_the_reference_which_can_be_beaten():
    columns = [replace(SCORED, par=200), Column(2, "B", weight=0.5)]
    table = table_of(
        "points",
        columns,
        ["reference"],
        reference=[(1, 0, tests(200)), (2, 0, AC)],
        ann=[(1, 1, tests(250)), (1, 2, tests(10)), (2, 3, WA), (2, 4, AC), (2, 5, WA)],
        bob=[(1, 1, tests(50, None))],
    )
    assert summary(table) == [(1, "ann", 175), (None, "reference", 150), (2, "bob", 25)]


def test_points_wait_for_the_reference_total_and_the_raw_score_shows():
    row = table_of("points", [replace(SCORED, par=None)], ann=[(1, 1, tests(70))]).rows[0]
    assert (row.points, row.cells[0].points, row.cells[0].score) == (0, None, 70)


def test_ties_go_to_the_earlier_last_improvement():
    table = table_of(
        "points",
        [SCORED, Column(2, "B")],
        bob=[(1, 1, tests(10)), (1, 20, tests(50))],
        ann=[(1, 10, tests(50)), (1, 30, tests(50)), (2, 40, WA)],
    )
    assert summary(table) == [(1, "ann", 50), (2, "bob", 50)]


@pytest.mark.parametrize("form", ["points", "absolute"])
def test_with_final_tests_the_last_submission_that_compiled_counts(form):
    made = [(1, 1, tests(90)), (1, 2, tests(40)), (1, 3, CE), (1, 4, None)]
    row = table_of(form, [replace(SCORED, has_final_tests=True)], ann=made).rows[0]
    assert (row.points, row.cells[0].pending) == (40, 1)


@pytest.mark.parametrize("form", ["ioi", "points", "absolute", "relative"])
def test_fault_39_final_tests_alone_decide(form):
    column = replace(SCORED, has_final_tests=True, in_final_phase=True)
    table = table_of(
        form,
        [column],
        overfit=[(1, 1, tests(99), tests(10))],
        sound=[(1, 1, tests(20), tests(30))],
        waiting=[(1, 1, tests(95)), (1, 2, tests(90))],
    )
    assert [row.name for row in table.rows] == ["sound", "overfit", "waiting"]
    assert table.rows[2].points == 0
    assert table.rows[2].cells[0].pending


@pytest.mark.parametrize("form", ["ioi", "points", "absolute", "relative"])
def test_when_less_is_better_failing_a_test_or_staying_away_does_not_pay(form):
    table = table_of(
        form,
        [COST],
        absent=[],
        failing=[(1, 1, tests(45, None))],
        dear=[(1, 1, tests(60, 60))],
        cheap=[(1, 2, tests(50, 50))],
    )
    assert [row.name for row in table.rows[:2]] == ["cheap", "dear"]


def test_relative_best_follows_the_last_submissions_and_can_get_worse():
    field = {"ann": [(1, 1, tests(10, 30))], "bob": [(1, 2, tests(20, None))]}
    assert summary(table_of("relative", [SCORED], **field)) == [(1, "ann", 1.5 * G), (2, "bob", G)]
    field["bob"].append((1, 3, tests(5, 10)))
    assert summary(table_of("relative", [SCORED], **field)) == [
        (1, "ann", 2 * G),
        (2, "bob", 833_333_333),
    ]


def test_an_unranked_row_does_not_move_the_relative_scores():
    table = table_of(
        "relative", [SCORED], ["jury"], jury=[(1, 0, tests(20, 7))], ann=[(1, 1, tests(10, None))]
    )
    assert summary(table) == [(None, "jury", 3 * G), (1, "ann", G)]


def test_relative_zeroes_and_pass_fail_problems():
    field = {"ann": [(1, 1, tests(0))], "bob": [(1, 1, tests(4))]}
    assert summary(table_of("relative", [COST], **field)) == [(1, "ann", G), (2, "bob", 0)]
    assert table_of("relative", [SCORED], ann=[(1, 1, tests(0))]).rows[0].points == 0
    assert table_of("relative", [PASS_FAIL], ann=[(1, 1, AC)]).rows[0].points == G


@pytest.mark.parametrize("column", [SCORED, COST])
def test_relative_scores_equal_exact_arithmetic(column):
    rng = random.Random(5)
    for _ in range(40):
        scores = {
            name: [rng.choice([None, rng.randint(1, 10**5)]) for _ in range(4)] for name in "abcde"
        }
        table = table_of(
            "relative", [column], **{n: [(1, 1, tests(*s))] for n, s in scores.items()}
        )
        for row in table.rows:
            total = 0
            for at, mine in enumerate(scores[row.name]):
                if mine:
                    field = [each[at] for each in scores.values() if each[at]]
                    ratio = (
                        Fraction(min(field), mine)
                        if column.minimise
                        else Fraction(mine, max(field))
                    )
                    total += floor(G * ratio + Fraction(1, 2))
            assert row.points == total


@pytest.mark.parametrize("form", FORMATS)
def test_fault_36_a_table_is_ordered_by_the_figures_that_it_shows(form):
    rng = random.Random(form)
    for _ in range(40):
        field = random_field(rng, form)
        field = replace(field, columns=[replace(each, minimise=False) for each in field.columns])
        table = compute_table(field)
        shown = [(-round(row.points, FORMATS[form].decimals), row.penalty) for row in table.rows]
        assert shown == sorted(shown)
        rng.shuffle(field.attempts)
        assert compute_table(field) == table
