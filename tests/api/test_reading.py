import io
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.clarifications.models import Clarification
from arena.contests.entering import add_entry
from arena.dispatch.store import site_store
from judge.problem import Document
from tests.cast import HOUR, make_contest, make_user
from tests.stepped import doubling, place


def judged(entry, listed, verdict="AC"):
    submission = entry.submissions.create(
        contest_problem=listed, language="python3", source=site_store().put(b"pass\n")
    )
    submission.judging = submission.judgings.create(state="done", verdict=verdict)
    submission.save()
    return submission


def test_following_next_visits_everything_once(call):
    slugs = {make_contest(f"round-{number}").slug for number in range(7)}
    caller, seen, address = call(), [], "/api/contests?limit=3"
    while address:
        page = caller.client.get(address).json()
        assert page["count"] == 7
        seen += [contest["slug"] for contest in page["items"]]
        address = page["next"]
    assert sorted(seen) == sorted(slugs)


@pytest.mark.parametrize("query", ["limit=0", "limit=1001", "offset=-1", f"offset={10**30}"])
def test_a_page_out_of_range_names_the_parameter(call, query):
    refused = call().client.get(f"/api/contests?{query}")
    assert refused.status_code == 422
    assert refused.json()["detail"].startswith(query.partition("=")[0])


def test_lists_take_as_many_queries_when_they_are_long(call, participant):
    contest = make_contest()
    own = add_entry(contest, [participant])
    caller = call(participant)
    paths = "me tokens contests problems?contest=round submissions submissions?contest=round"
    paths += " contests/round/standings contests/round/clarifications"

    def grow(numbers):
        for number in numbers:
            listed = place(doubling(site_store(), f"double-{number}"), contest)
            judged(own, listed)
            judged(add_entry(contest, [make_user(f"user-{number}")]), listed)
            add_entry(make_contest(f"round-{number}"), [participant])
            Clarification.objects.create(contest=contest, problem=listed, asker=own, question="?")
            call(participant)

    def counts():
        for path in paths.split():
            caller.client.get(f"/api/{path}")
            with CaptureQueriesContext(connection) as queries:
                assert caller.client.get(f"/api/{path}").status_code == 200
            yield path, len(queries)

    grow(range(2))
    few = dict(counts())
    grow(range(2, 8))
    assert dict(counts()) == few


def test_a_problem_is_found_by_slug_or_label_in_any_case(call):
    contest = make_contest()
    for name in ("double", "twice", "a"):
        place(doubling(site_store(), name), contest)

    def found(name):
        return [
            each["slug"] for each in call().read("/problems", contest="round", name=name)["items"]
        ]

    assert [found(name) for name in ("TWICE", "b", "a", "z")] == [["twice"], ["twice"], ["a"], []]


def kit_of(call, statement):
    store = site_store()
    files = {"shown.png": store.put(b"picture"), "notes.txt": store.put(b"for the jury")}
    document = Document(store.put(statement), files=files)
    place(doubling(store, statements=(document,), attachments={"tool.py": store.put(b"tool")}))
    return zipfile.ZipFile(io.BytesIO(call().get("/problems/double/kit").getvalue()))


def test_the_kit_has_what_the_page_offers(call):
    kit = kit_of(call, b"Print $2n$. ![](shown.png)")
    names = "attachments/tool.py samples/1.ans samples/1.in shown.png statement.html statement.md"
    assert sorted(kit.namelist()) == names.split()
    assert b'src="./shown.png"' in kit.read("statement.html")
    problem = call().read("/problems/double")
    assert "<math" in problem["statement_html"]
    assert problem["samples"][0]["input"] == {"text": "0\n", "is_cut": False}


@pytest.mark.parametrize("note", [b"<!-- use a shift -->", b"[//]: # (use a shift)"])
def test_a_note_that_the_page_hides_is_not_in_the_kit(call, note):
    kit = kit_of(call, b"Print twice.\n\n" + note)
    assert b"Print twice" in kit.read("statement.html")
    assert not any(b"shift" in kit.read(name) for name in kit.namelist())


def test_standings_are_ranked_paged_and_frozen(call, participant, rival, organiser):
    contest = make_contest(freeze=4.5 * HOUR)
    listed = place(contest=contest)
    judged(add_entry(contest, [participant]), listed, "WA")
    judged(add_entry(contest, [rival]), listed)

    public = call(rival).read("/contests/round/standings", limit=1)
    assert public["frozen"] and public["count"] == 2
    assert [row["name"] for row in public["items"]] == ["participant"]
    assert (public["own"]["rank"], public["own"]["cells"][0]["pending"]) == (1, 1)

    jury = call(organiser).read("/contests/round/standings", audience="jury")
    assert not jury["frozen"]
    assert [(row["rank"], row["name"]) for row in jury["items"]] == [
        (1, "rival"),
        (2, "participant"),
    ]
    assert call(rival).get("/contests/round/standings", audience="jury").status_code == 404


def test_submissions_are_ones_own_unless_staff_ask_for_all(call, participant, rival, organiser):
    contest = make_contest()
    listed = place(contest=contest)
    own = judged(add_entry(contest, [participant]), listed, "WA")
    other = judged(add_entry(contest, [rival]), listed)

    def ids(user, **query):
        return [each["id"] for each in call(user).read("/submissions", **query)["items"]]

    assert ids(participant) == ids(participant, whose="all") == [own.pk]
    assert ids(organiser) == []
    assert ids(organiser, whose="all", contest="round", problem="double") == [other.pk, own.pk]
    assert ids(organiser, whose="all", verdict="WA") == [own.pk]
    assert call(participant).get(f"/submissions/{10**30}").status_code == 404
