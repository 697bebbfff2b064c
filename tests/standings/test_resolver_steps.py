import random

import pytest
from msgspec.structs import replace

from arena.standings.compute import compute_table
from arena.standings.formats import FORMATS
from arena.standings.records import Column, place
from arena.standings.resolver import reveal_steps
from tests.standings.fields import AC, PASS_FAIL, WA, field_of, random_field


def frozen_and_final(field, seconds):
    hidden = [
        replace(each, result=None) if each.seconds >= seconds else each for each in field.attempts
    ]
    columns = [replace(column, in_final_phase=False) for column in field.columns]
    return compute_table(replace(field, columns=columns, attempts=hidden)), compute_table(field)


def test_the_lowest_row_shows_its_leftmost_pending_cell_next():
    field = field_of(
        "icpc",
        [PASS_FAIL, Column(2, "B")],
        ann=[(1, 10, AC), (2, 250, WA)],
        bob=[(2, 241, AC), (1, 260, AC)],
    )
    steps = reveal_steps(*frozen_and_final(field, 240 * 60))
    assert [(step.row.name, step.column, step.row.points) for step in steps] == [
        ("bob", 0, 1),
        ("bob", 1, 2),
        ("ann", 1, 1),
        ("ann", None, 1),
        ("bob", None, 2),
    ]


@pytest.mark.parametrize("form", FORMATS)
def test_every_row_is_settled_in_the_place_where_it_ends(form):
    rng = random.Random(form)
    for _ in range(40):
        field = random_field(rng, form)
        frozen, final = frozen_and_final(field, 180)
        rows, unsettled = {row.id: row for row in frozen.rows}, len(final.rows)
        for step in reveal_steps(frozen, final):
            rows[step.row.id] = step.row
            if step.column is None:
                unsettled -= 1
                assert sorted(rows.values(), key=place)[unsettled:] == final.rows[unsettled:]
        assert unsettled == 0
