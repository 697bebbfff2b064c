"""Set CLICS_SPECS to a checkout of the branch 2026-01 of github.com/icpc/ccs-specs."""

import json
import os
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from referencing.jsonschema import DRAFT202012

from arena.clics.endpoints import ENDPOINTS
from arena.standings.formats import FORMATS
from tests.cast import HOUR
from tests.clics.spectator import Spectator, frozen_round
from tests.standings.stage import add_problem, submit

SPECS = os.environ.get("CLICS_SPECS")
pytestmark = pytest.mark.skipif(not SPECS, reason="CLICS_SPECS is not set")


def validate(name, content):
    def retrieve(address):
        schema = json.loads(Path(SPECS, "json-schema", Path(address).name).read_text())
        # Decimal steps, which the library would try in binary floating point.
        schema = json.loads(json.dumps(schema).replace('"multipleOf"', '"step"'))
        return Resource(schema, DRAFT202012)

    registry = Registry(retrieve=retrieve)
    Draft202012Validator({"$ref": f"{name}.json"}, registry=registry).validate(content)


@pytest.mark.parametrize("username", [None, "organiser"])
@pytest.mark.parametrize("form", FORMATS)
def test_every_answer_fits_its_schema(organiser, form, username):
    contest = frozen_round(format=form, starts_in=-6 * HOUR)
    add_problem(contest, "C", scored=True)
    submit(contest.entries.get(name="Red"), "C", 5, tests=[7])
    contest.entries.create(name="Absent")
    viewer = Spectator(username)
    validate("api_information", viewer.client.get("/clics/").json())
    validate("contests", viewer.client.get("/clics/contests").json())
    for name in [*ENDPOINTS, "access", "scoreboard"]:
        validate(name, viewer.get(name))
    validate("event-feed-array", viewer.events())
