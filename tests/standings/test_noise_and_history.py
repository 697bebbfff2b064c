import numpy as np
import pytest
from msgspec.structs import replace

from arena.standings.compute import compute_table
from arena.standings.history import MOST_STEPS, progress
from arena.standings.noise import OVERALL, close_neighbours, contenders
from arena.standings.records import Column
from tests.standings.fields import AC, COST, PASS_FAIL, SCORED, WA, field_of, subtasks, tests


def marks(field):
    table = compute_table(field)
    return close_neighbours(table, contenders(table), {a.id: a.result for a in field.attempts})


@pytest.mark.parametrize("form", ["points", "absolute", "relative"])
@pytest.mark.parametrize("column", [SCORED, COST])
def test_a_small_steady_lead_is_real_and_a_larger_erratic_one_is_noise(form, column):
    better = -1 if column.minimise else 1
    base = np.random.default_rng(1).uniform(1000, 2000, 40)
    swings = np.tile([300, -280], 20)
    field = field_of(
        form,
        [replace(column, par=base.sum())],
        erratic=[(1, 1, tests(*(base + better * (1 + swings + 40))))],
        steady=[(1, 1, tests(*(base + better)))],
        plain=[(1, 1, tests(*base))],
    )
    assert marks(field) == {OVERALL: [(0, 1)], 1: [(0, 1)]}


def test_equal_programs_are_marked_about_as_often_as_the_interval_says():
    rng = np.random.default_rng(2)
    marked = 0
    for _ in range(100):
        ann, bob = ([(1, 1, tests(*rng.normal(100, 10, 40)))] for _ in range(2))
        marked += len(marks(field_of("absolute", [SCORED], ann=ann, bob=bob))[1])
    assert 87 <= marked <= 99


def test_a_solved_problem_outweighs_noise_overall_but_not_on_the_scored_one():
    field = field_of(
        "points",
        [replace(SCORED, par=40), Column(2, "B")],
        ann=[(1, 1, tests(12, 8, 12, 9)), (2, 1, AC)],
        bob=[(1, 1, tests(10, 10, 10, 10))],
    )
    assert marks(field) == {OVERALL: [], 1: [(0, 1)]}


def test_scores_that_are_no_sum_of_tests_are_never_marked():
    made = [(1, 1, subtasks(30, 20))]
    assert marks(field_of("ioi", [SCORED], ann=made, bob=made)) == {OVERALL: [], 1: []}
    assert marks(field_of("icpc", [PASS_FAIL], ann=[(1, 1, AC)], bob=[(1, 1, AC)])) == {}


def steps_of(field):
    table = compute_table(field)
    return progress(table, table.rows[0], field.attempts).steps


def test_history_has_a_step_for_each_change_of_the_total():
    made = [(1, 1, tests(10)), (2, 2, WA), (1, 3, tests(5)), (2, 4, AC), (1, 5, tests(30))]
    field = field_of("points", [SCORED, Column(2, "B")], ann=made)
    assert steps_of(field) == [(60, 10), (240, 110), (300, 130)]


def test_a_long_history_is_thinned_and_ends_at_the_total():
    steps = steps_of(field_of("points", [SCORED], ann=[(1, n, tests(n)) for n in range(1, 301)]))
    assert len(steps) <= MOST_STEPS
    assert steps[-1] == (300 * 60, 300)
