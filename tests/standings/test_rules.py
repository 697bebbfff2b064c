import hashlib
import re

import pytest

from judge.problem import Generator, Program, Recipe
from judge.store import EMPTY
from tests.cast import HOUR
from tests.standings.stage import MINUTE, add_problem, change, make_round

pytestmark = pytest.mark.django_db


def test_the_contests_page_states_waits_and_caps(client):
    contest = make_round(labels="ABC")
    contest.problems.exclude(label="C").update(wait=5 * MINUTE)
    contest.problems.filter(label="C").update(submission_cap=1)
    page = client.get("/contests/round/").text
    assert "On each of A, B, wait 0:05:00 between submissions. On C, you have 1 submission." in page


def test_final_seeds_are_promised_at_the_start_and_published_after_the_end(client):
    contest = make_round(labels="")
    generators = {"any": Generator(Program({"main.py": EMPTY}, "python3"))}
    recipes = (Recipe("any", name="last", count=4, phase="final"),)
    place = add_problem(contest, "A", generators=generators, recipes=recipes)
    contest.problems.update(final_tests=True)
    seeds = f"/contests/round/standings/seeds/{place.problem_id}.txt"

    (promise,) = re.findall(r"SHA-256 <code[^>]*>(\w+)<", client.get("/contests/round/").text)
    assert client.get(seeds).status_code == 404

    change("round", {"ends_at": contest.starts_at + HOUR})
    assert seeds in client.get("/contests/round/").text
    published = client.get(seeds).content
    assert len(published.split()) == 4
    assert hashlib.sha256(published).hexdigest() == promise
