import random

import pytest
from msgspec.structs import replace

from arena.standings.compute import compute_table
from arena.standings.formats import FORMATS
from arena.standings.incremental import IncrementalTable
from tests.standings.fields import (
    AC,
    PASS_FAIL,
    WA,
    field_of,
    random_attempt,
    random_field,
    rejudged,
)


@pytest.mark.parametrize("form", FORMATS)
def test_it_equals_the_pure_function_after_every_change(form):
    rng = random.Random(form)
    for _ in range(12):
        field = random_field(rng, form, attempts=8)
        live = IncrementalTable(field)
        attempts = {attempt.id: attempt for attempt in field.attempts}
        entrants = {entrant.id: entrant for entrant in field.entrants}
        rows = dict(live.rows)
        for _ in range(25):
            for _ in range(rng.randint(1, 3)):
                change_something(rng, field, live, entrants, attempts)
            changed, removed = live.settle()
            assert all(rows.get(row.id) != row for row in changed)
            rows = {id_: row for id_, row in rows.items() if id_ not in removed}
            rows |= {row.id: row for row in changed}
            now = replace(field, entrants=[*entrants.values()], attempts=[*attempts.values()])
            assert live.table() == compute_table(now)
            assert rows == live.rows


def change_something(rng, field, live, entrants, attempts):
    dice, entrant = rng.random(), rng.choice(field.entrants)
    if dice < 0.1:
        entrants.pop(entrant.id, None)
        live.remove_entrant(entrant.id)
    elif dice < 0.25:
        entrants[entrant.id] = replace(entrant, ranked=rng.random() < 0.7)
        live.put_entrant(entrants[entrant.id])
        for attempt in attempts.values():
            if attempt.entrant == entrant.id:
                live.put_attempt(attempt)
    else:
        id_ = rng.randrange(len(attempts)) if dice < 0.6 else len(attempts)
        old = attempts.get(id_)
        attempts[id_] = rejudged(rng, field, old) if old else random_attempt(rng, field, id_)
        live.put_attempt(attempts[id_])


def test_fault_34_a_rejudge_moves_the_first_solve_and_rebuilds_the_cell():
    field = field_of("icpc", [PASS_FAIL], ann=[(1, 5, WA), (1, 50, AC)], bob=[(1, 10, AC)])
    live = IncrementalTable(field)
    assert (live.columns[1].first_solver, live.rows[0].penalty) == (1, 70)

    live.put_attempt(replace(field.attempts[0], result=AC))
    (row,), _ = live.settle()

    assert (live.columns[1].first_solver, row.penalty, row.cells[0].tries) == (0, 5, 1)
