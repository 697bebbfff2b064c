from datetime import UTC, datetime, timedelta

import pytest

from arena.accounts.models import User
from arena.catalog.revisions import create_problem
from arena.contests.entering import add_entry
from arena.contests.models import Contest
from arena.dispatch.store import site_store
from tests.cast import make_contest
from tests.stepped import doubling, place

ADD = "/admin/contests/contest/add/"


def contest_form(problems=(), **fields):
    form = {
        "title": "Spring round",
        "slug": "spring",
        "format": "icpc",
        "penalty_minutes": 20,
        "starts_at": "2030-07-01T10:00",
        "ends_at": "2030-07-01T15:00",
        "time_zone": "Europe/Oslo",
        "visibility": "public",
        "sign_up": "open",
        "team_size": 1,
        "problems-TOTAL_FORMS": len(problems),
        "problems-INITIAL_FORMS": 0,
    }
    for number, problem in enumerate(problems):
        form |= {f"problems-{number}-problem": problem.pk, f"problems-{number}-weight": 1}
    return form | fields


def problem(name):
    return create_problem(doubling(site_store(), name))


def test_the_schedule_is_read_and_shown_in_the_contests_time_zone(admin):
    page = admin.post(ADD, contest_form(freeze=60), follow=True)
    contest = Contest.objects.get()
    assert contest.starts_at == datetime(2030, 7, 1, 8, tzinfo=UTC)
    assert contest.freeze == timedelta(hours=1)
    assert 'value="2030-07-01T10:00:00"' in page.text


def test_problems_are_lettered_in_order(admin):
    admin.post(ADD, contest_form([problem("second"), problem("first")]))
    listed = Contest.objects.get().problems.values_list("label", "problem__slug")
    assert list(listed) == [("A", "second"), ("B", "first")]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ends_at": "2030-07-01T09:00"}, "must end after it starts"),
        ({"freeze": 301}, "freeze is longer"),
        ({"staff": "nobody"}, "Nobody has the username nobody"),
        ({"starts_at": "2030-03-31T02:30"}, "may be ambiguous or it may not exist"),
        ({"time_zone": "Mars/Olympus"}, "Select a valid choice"),
    ],
)
def test_a_bad_contest_is_refused_with_its_cause(admin, fields, cause):
    page = admin.post(ADD, contest_form(**fields)).text
    assert cause in page
    assert 'value="Spring round"' in page
    assert not Contest.objects.exists()


def test_a_built_in_problem_brings_a_warning(admin):
    built_in = problem("double")
    built_in.shipped_hash = "0" * 64
    built_in.save()
    assert "its solutions are public" in admin.post(ADD, contest_form([built_in]), follow=True).text


def test_contest_staff_reach_their_own_contest_and_no_other(admin, participant, rival):
    other = make_contest()
    place(contest=other)
    entry = add_entry(other, [rival])
    admin.post(ADD, contest_form(staff="Participant"))
    own = Contest.objects.get(slug="spring")

    admin.force_login(User.objects.get(pk=participant.pk))
    assert admin.get(f"/admin/contests/contest/{own.pk}/change/").status_code == 200
    assert admin.get(f"/admin/contests/contest/{other.pk}/change/").status_code == 302
    assert "rival" not in admin.get("/admin/contests/entry/").text
    admin.post("/admin/contests/entry/", {"action": "disqualify", "_selected_action": entry.pk})
    assert not other.entries.get().disqualified
    for path in ("accounts/user/", "accounts/user/import/", "admin/logentry/"):
        assert admin.get(f"/admin/{path}").status_code == 403


def test_staff_rights_end_with_the_last_contest(admin, participant):
    admin.post(ADD, contest_form(staff="participant"))
    admin.post(f"/admin/contests/contest/{Contest.objects.get().pk}/change/", contest_form())
    assert not User.objects.get(pk=participant.pk).is_staff


def test_a_team_is_made_from_usernames_and_given_extra_time(admin, participant, rival):
    contest = make_contest()
    form = {"contest": contest.pk, "name": "Red", "logins": "participant rival", "extra_time": 30}
    admin.post("/admin/contests/entry/add/", form | {"kind": "unofficial", "approved": "on"})
    entry = contest.entries.get()
    assert set(entry.members.all()) == {participant, rival}
    assert entry.ends_at == contest.ends_at + timedelta(minutes=30)

    again = admin.post("/admin/contests/entry/add/", form | {"kind": "official"})
    assert "has already entered, as Red" in again.text
