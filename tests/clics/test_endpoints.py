import io
import zipfile

import pytest
from django.test import Client

from arena.standings.formats import FORMATS
from arena.standings.reveal import publish_result
from tests.cast import HOUR, make_user
from tests.clics.spectator import Spectator, basic, frozen_round
from tests.standings.stage import judge, make_round, submit

pytestmark = pytest.mark.django_db


def ranking(spectator, **query):
    names = {team["id"]: team["name"] for team in spectator.get("teams")}
    rows = spectator.get("scoreboard", **query)["rows"]
    return [(row["rank"], names[row["team_id"]], row["score"]) for row in rows]


def test_the_public_scoreboard_is_frozen_and_the_jurys_is_not(organiser):
    frozen_round()
    red = {"num_solved": 1, "total_time": "0:40:00.000", "time": "0:20:00.000"}
    blue = {"num_solved": 1, "total_time": "0:50:00.000", "time": "0:50:00.000"}
    assert ranking(Spectator()) == [(1, "Red", red), (2, "Blue", blue)]
    assert Spectator().get("scoreboard")["rows"][1]["problems"][1]["num_pending"] == 1
    blue = {"num_solved": 2, "total_time": "5:00:00.000", "time": "4:10:00.000"}
    assert ranking(Spectator("organiser")) == [(1, "Blue", blue), (2, "Red", red)]


@pytest.mark.parametrize("form", FORMATS)
def test_nothing_public_depends_on_a_verdict_behind_the_freeze(form):
    contest = frozen_round(format=form, starts_in=-6 * HOUR)
    public = Spectator()
    before = public.everything(), public.feed(), ranking(public)
    judge(contest.problems.get(label="B").submissions.get(), "WA")
    assert (public.everything(), public.feed(), ranking(public)) == before
    assert (len(public.get("submissions")), len(public.get("judgements"))) == (5, 4)


def test_the_jury_can_resolve_before_the_public_sees_the_result(organiser):
    contest = frozen_round(starts_in=-6 * HOUR)

    def reached(spectator):
        return [name for name, moment in spectator.get("state").items() if moment]

    assert reached(Spectator()) == ["started", "frozen", "ended"]
    assert reached(Spectator("organiser")) == ["started", "frozen", "ended", "finalized"]
    publish_result(contest, organiser)
    assert len(reached(Spectator())) == 6
    assert ranking(Spectator()) == ranking(Spectator("organiser"))
    submit(contest.entries.get(name="Red"), "B", 299, "JE")
    assert "finalized" not in reached(Spectator("organiser"))


def test_sources_runs_and_private_questions_are_for_staff(organiser, participant):
    contest = frozen_round()
    contest.entries.get(name="Blue").memberships.create(user=participant, contest=contest)
    jury, rival = Spectator("organiser"), Spectator("participant")
    sent = jury.get("submissions")[0]
    path = sent["files"][0]["href"].removeprefix("contests/round/")
    assert zipfile.ZipFile(io.BytesIO(jury.ask(path).content)).read("main.py") == b"print(10)"
    assert [run["judgement_type_id"] for run in jury.get("runs")] == ["WA", "AC", "AC"]
    assert b"secret" not in jury.feed()
    assert jury.get("clarifications")[1]["to_team_ids"] == [sent["team_id"]]

    assert rival.ask(path).status_code == 404
    assert rival.get("runs") == []
    told = [(each["text"], each.get("from_team_id")) for each in rival.get("clarifications")]
    assert told == [("Ours?", None), ("Yes.", None)]


def test_problems_are_closed_when_the_site_closes_them(organiser):
    upcoming = make_round("next", starts_in=HOUR)
    assert Spectator(slug="next").get("problems") == []
    assert b"Title" not in Spectator(slug="next").feed()
    assert len(Spectator("organiser", "next").get("problems")) == 2
    past = make_round(starts_in=-9 * HOUR)
    upcoming.problems.create(problem=past.problems.first().problem, label="C")
    assert [each["name"] for each in Spectator().get("problems")] == ["Problem A", "Title of B"]


@pytest.mark.parametrize("closed", [{"visibility": "private"}, {"standings_hidden": True}])
def test_a_closed_contest_is_known_to_its_own_staff_alone(closed):
    frozen_round(**closed).staff.add(make_user("own", is_staff=True))
    make_user("other", is_staff=True)
    for username, status in [(None, 404), ("other", 404), ("own", 200)]:
        viewer = Spectator(username)
        for path in ["", "access", "teams", "scoreboard", "event-feed?stream=false"]:
            assert viewer.client.get(viewer.base + path).status_code == status
        assert len(viewer.client.get("/clics/contests").json()) == (status == 200)


def test_objects_are_found_by_id_and_by_reference():
    frozen_round()
    public = Spectator()
    red, blue = public.get("teams")
    assert public.get(f"teams/{red['id']}") == red
    assert public.get("teams", organization_id="") == [blue]
    problem = public.get("problems")[0]["id"]
    assert len(public.get("submissions", team_id=blue["id"], problem_id=problem)) == 2
    assert [each["team_ids"] for each in public.get("awards")] == [[red["id"]], [red["id"]], []]
    for path in ["teams/0", "nothing", "state/1"]:
        assert public.ask(path).json()["code"] == 404
    assert public.ask("scoreboard", group_id="nobody").status_code == 400
    assert public.client.post(public.base + "teams").status_code == 405


def test_a_scored_contest_gives_the_sites_points():
    contest = make_round(format="ioi", labels="A", scored="A")
    red = contest.entries.create(name="Red")
    submit(red, "A", 1, "WA", subtasks=[30, 0])
    submit(red, "A", 2, "WA", subtasks=[0, 45])
    public = Spectator()
    assert public.get("")["scoreboard_type"] == "score"
    assert [each["score"] for each in public.get("judgements")] == [30, 45]
    assert ranking(public) == [(1, "Red", {"score": 75, "time": "0:02:00.000"})]


def test_a_personal_window_is_told_on_the_contests_clock():
    contest = make_round(window=HOUR)
    submit(contest.entries.create(name="Late", started_at=contest.starts_at + 2 * HOUR), "A", 7)
    assert Spectator().get("submissions")[0]["contest_time"] == "0:07:00.000"


def test_passwords_are_checked_and_cannot_be_guessed_for_long(organiser):
    def status(headers):
        return Client().get("/clics/", headers=headers).status_code

    assert {status(basic("Organiser")) for _ in range(20)} == {200}
    for header in ["Basic !", "Basic YQ==", "Bearer YTpi", "Basic /w=="]:
        assert status({"Authorization": header}) == 401
    assert [status(basic("organiser", guess)) for guess in range(12)][::11] == [401, 429]
    assert status(basic("Organiser")) == 429


def test_a_remembered_password_ends_when_it_is_changed(organiser):
    frozen_round()
    assert Spectator("organiser").get("runs")
    organiser.set_password("another")
    organiser.save()
    assert Spectator("organiser").ask("runs").headers["WWW-Authenticate"].startswith("Basic")
