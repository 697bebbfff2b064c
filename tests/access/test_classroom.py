"""One person behind a shared address meets each limit, and the rest of the room does not."""

import pytest
from django.contrib.auth import get_user
from django.test import Client

from arena.accounts import forms
from arena.accounts.models import User
from arena.submissions import submitting
from arena.submissions.refusal import Refused
from arena.workspace import trying
from tests.cast import PASSWORD
from tests.stepped import DOUBLE, place, submit

ROOM = 500


def use(rate, who, times):
    for _ in range(times):
        rate.spend(who)


def sign_up(name, address="127.0.0.1"):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Client(REMOTE_ADDR=address).post("/accounts/signup/", form)


def logs_in(name, password=PASSWORD, address="127.0.0.1", page="/accounts/login/"):
    client = Client(REMOTE_ADDR=address)
    client.post(page, {"username": name, "password": password})
    return get_user(client).is_authenticated


def test_a_room_signs_up_but_a_flood_does_not(db):
    rate = forms.SIGN_UPS_FROM_AN_ADDRESS
    use(rate, "127.0.0.1", ROOM)
    assert sign_up("last-in-the-room").status_code == 302
    use(rate, "127.0.0.1", rate.count - ROOM - 1)
    assert "Too many sign-ups" in sign_up("flood").text
    assert sign_up("elsewhere", "127.0.0.2").status_code == 302
    assert not User.objects.filter(username="flood").exists()


def test_a_room_logs_in_after_everyone_has_mistyped(participant):
    use(forms.LOGINS_FROM_AN_ADDRESS, "127.0.0.1", 3 * ROOM)
    assert logs_in("participant")


@pytest.mark.parametrize("page", ["/accounts/login/", "/admin/login/"])
def test_guessing_closes_one_account_to_one_address(organiser, rival, page):
    for _ in range(forms.GUESSES_AT_AN_ACCOUNT.count):
        assert not logs_in("ORGANISER", "guess", page=page)
    assert not logs_in("organiser", page=page)
    assert logs_in("organiser", address="127.0.0.2", page=page) and logs_in("rival")


def test_one_person_hammering_an_account_uses_up_nothing_of_the_rooms(
    participant, rival, monkeypatch
):
    guesses = forms.GUESSES_AT_AN_ACCOUNT.count
    monkeypatch.setattr(forms, "LOGINS_FROM_AN_ADDRESS", forms.Rate("logins", guesses + 1, 600))
    for _ in range(guesses + 3):
        logs_in("participant", "guess")
    assert logs_in("rival")


def test_submissions_and_runs_are_counted_by_account(pipeline, client, participant, rival):
    listed = place()
    use(submitting.RATE, participant.pk, submitting.RATE.count)
    with pytest.raises(Refused, match="Too many submissions"):
        submit(participant, listed)
    assert submit(rival, listed)

    use(trying.RUNS, participant.pk, trying.RUNS.count)
    client.force_login(participant)
    form = {"on": "samples", "language": "python3", "source": DOUBLE}
    assert "Too many runs" in client.post("/problems/double/try/", form).text
    use(trying.RUNS, rival.pk, trying.RUNS.count)
