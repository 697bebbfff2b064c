import re

import pytest
from django.urls import reverse
from django.utils import timezone

from arena.contests import entering
from arena.submissions.models import FinalRound
from tests.cast import HOUR
from tests.standings.stage import judge, make_round, submit

pytestmark = pytest.mark.django_db
BOARD = "/contests/round/standings/"
PUBLIC = ["", "snapshot.json", "viewer.json", "results.csv", "results.json", "results.html"]
STAFF = ["sources.zip", "resolver/", "resolver/ceremony.json"]


def everything_public(client):
    responses = [client.get(BOARD + path) for path in PUBLIC]
    assert {response.status_code for response in responses} == {200}
    return [
        (
            re.sub(rb'Token" value="\w+"', b"", each.content, flags=re.I),
            each.get("Content-Disposition"),
        )
        for each in responses
    ]


@pytest.mark.parametrize("form", ["icpc", "ioi", "points", "absolute", "relative"])
def test_fault_32_nothing_public_depends_on_a_frozen_verdict(client, monkeypatch, form):
    contest = make_round(format=form, scored="B", freeze=HOUR, starts_in=-6 * HOUR)
    contest.problems.filter(label="B").update(final_tests=True)
    ann, bob = (contest.entries.create(name=name) for name in ("ann", "bob"))
    early = submit(ann, "B", 10, tests=[5, 9])
    submit(bob, "B", 20, tests=[8, 5])
    hidden = [submit(ann, "A", 240, ""), submit(ann, "A", 241, ""), submit(ann, "B", 250, "")]
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    before = everything_public(client)

    for verdict, tests in [("AC", [50, 50]), ("CE", []), ("JE", []), ("WA", [None, 1])]:
        for submission in hidden:
            judge(submission, verdict, tests=tests)
        assert everything_public(client) == before
    FinalRound.objects.create(contest_problem=early.contest_problem)
    judge(early, phase="final", tests=[1])
    assert everything_public(client) == before


def test_fault_30_no_first_solve_marks_a_solve_behind_the_freeze(client, organiser):
    contest = make_round(freeze=HOUR)
    entry = contest.entries.create(name="ann")
    submit(entry, "A", 100)
    submit(entry, "B", 250)
    client.force_login(organiser)

    def first_solvers(audience):
        table = client.get(BOARD + "snapshot.json", {"audience": audience}).json()
        return [column["first_solver"] for column in table["columns"]]

    assert first_solvers("public") == [entry.pk, None]
    assert first_solvers("jury") == [entry.pk, entry.pk]


def test_fault_31_every_submission_after_the_freeze_is_pending(client, organiser):
    entry = make_round(freeze=HOUR).entries.create(name="ann")
    for minute, verdict in (239, "WA"), (240, "CE"), (241, "AC"), (242, "WA"):
        submit(entry, "A", minute, verdict)
    client.force_login(organiser)

    def cell(audience):
        found = client.get(BOARD + "results.json", {"audience": audience}).json()
        return [found["rows"][0]["problems"]["A"][key] for key in ("tries", "pending", "first")]

    assert cell("public") == [1, 3, False]
    assert cell("jury") == [2, 0, True]


def test_only_staff_reach_the_jury_view_and_hidden_standings(client, participant, organiser):
    contest = make_round(freeze=HOUR)
    entering.add_entry(contest, [participant])
    client.force_login(participant)

    def statuses(paths, **query):
        return {client.get(BOARD + path, query).status_code for path in paths}

    assert statuses(PUBLIC) == {200}
    assert statuses(PUBLIC, audience="jury") == {404}
    assert statuses(STAFF) == {403} == {client.post(BOARD + "publish/").status_code}
    contest.standings_hidden = True
    contest.save()
    assert statuses(PUBLIC) == {404}
    client.force_login(organiser)
    assert statuses(PUBLIC + STAFF) == statuses(PUBLIC, audience="jury") == {200}


def test_titles_are_kept_from_someone_whose_window_has_not_opened(client, participant):
    entering.add_entry(make_round(window=HOUR), [participant])
    client.force_login(participant)
    assert not any(b"Title of" in content for content, _ in everything_public(client))


@pytest.mark.parametrize(("starts_in", "solved"), [(-4.5 * HOUR, 0), (-6 * HOUR, 1)])
def test_the_result_is_published_only_after_the_end(client, organiser, starts_in, solved):
    submit(make_round(freeze=HOUR, starts_in=starts_in).entries.create(name="ann"), "A", 250)
    client.force_login(organiser)
    client.post(reverse("standings:publish", args=["round"]))
    client.logout()
    assert client.get(BOARD + "results.json").json()["rows"][0]["points"] == solved
