from datetime import timedelta

import pytest
from django.utils import timezone

from arena.contests import entering
from arena.contests.access import Seat, take_seat
from arena.contests.models import Contest, Entry
from tests.cast import HOUR, make_contest, make_user
from tests.stepped import place


def seat(user, contest):
    return Seat(user, Contest.objects.get(pk=contest.pk))


def enter(client, user, contest, **form):
    client.force_login(user)
    return client.post(f"/contests/{contest.slug}/enter/", form, follow=True).text


def test_an_open_sign_up_enters_once_however_often_it_is_clicked(client, participant):
    contest = make_contest()
    assert seat(participant, contest).submit_refusal == "Enter the contest to submit."
    enter(client, participant, contest)
    assert "You are entered as" in enter(client, participant, contest)
    assert contest.entries.count() == 1
    assert seat(participant, contest).submit_refusal is None


def test_an_approved_sign_up_waits_for_staff(client, participant):
    contest = make_contest(sign_up="approved")
    assert "waiting for approval" in enter(client, participant, contest)
    contest.entries.update(approved=True)
    assert seat(participant, contest).submit_refusal is None


def test_a_closed_sign_up_refuses(client, participant):
    contest = make_contest(sign_up="closed")
    assert "The organisers add the entrants" in enter(client, participant, contest)
    assert not contest.entries.exists()


def test_teammates_join_by_code_until_the_team_is_full(client, participant, rival):
    contest = make_contest(team_size=2)
    enter(client, participant, contest, team_name="Red")
    assert "already a team called red" in enter(client, rival, contest, team_name="red")
    code = contest.entries.get().team_code
    assert "No team has that code" in enter(client, rival, contest, way="team", team_code="x")
    enter(client, rival, contest, way="team", team_code=code)
    assert "Red is full" in enter(client, make_user("third"), contest, way="team", team_code=code)
    assert seat(rival, contest).entry == seat(participant, contest).entry


@pytest.mark.parametrize(("visibility", "admitted"), [("invitation", True), ("private", False)])
def test_an_invitation_link_opens_only_a_contest_by_invitation(
    client, participant, visibility, admitted
):
    contest = make_contest(visibility=visibility)
    client.force_login(participant)
    assert client.get("/contests/round/").status_code == 404
    assert client.post("/contests/round/invitation/guess/").status_code == 404
    client.post(f"/contests/round/invitation/{contest.invitation_code}/")
    assert (client.get("/contests/round/").status_code == 200) == admitted


def test_a_personal_window_shows_the_problems_once_it_is_started(client, participant):
    contest = make_contest(window=2 * HOUR)
    place(contest=contest)
    enter(client, participant, contest)
    assert seat(participant, contest).problems == []
    enter(client, participant, contest, way="window")
    entry = seat(participant, contest).entry
    assert entry.ends_at - entry.started_at == 2 * HOUR
    assert len(seat(participant, contest).problems) == 1

    contest.entries.update(started_at=timezone.now() - 3 * HOUR)
    enter(client, participant, contest, way="window")
    assert seat(participant, contest).submit_refusal == "Your time is up."


def test_extra_time_keeps_the_contest_open_for_one_entrant(participant, rival):
    contest = make_contest(lasts=timedelta(minutes=50))
    entering.add_entry(contest, [participant], extra_time=timedelta(minutes=30))
    entering.add_entry(contest, [rival])
    assert seat(participant, contest).is_competing
    assert seat(rival, contest).submit_refusal == "Your time is up."
    assert not seat(rival, contest).may_study


def test_a_virtual_entry_has_the_contests_length_from_now(client, participant):
    contest = make_contest(starts_in=-9 * HOUR)
    enter(client, participant, contest, way="virtual")
    entry = seat(participant, contest).entry
    assert (entry.kind, entry.ends_at - entry.started_at) == (Entry.Kind.VIRTUAL, 5 * HOUR)
    assert "already taken part" in enter(client, participant, contest, way="virtual")


def test_a_problem_is_closed_in_practice_until_its_contest_ends(participant):
    listed = place()
    contest = make_contest(starts_in=HOUR)
    contest.problems.create(problem=listed.problem, label="A")
    entering.add_entry(contest, [participant])
    assert take_seat(participant).problems == take_seat(participant, "round").problems == []

    Contest.objects.filter(pk=contest.pk).update(starts_at=timezone.now())
    assert take_seat(participant).problems == []
    assert len(take_seat(participant, "round").problems) == 1

    Contest.objects.filter(pk=contest.pk).update(ends_at=timezone.now())
    assert take_seat(participant).problems == [listed]
