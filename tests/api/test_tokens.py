import re

import pytest
from django.core import serializers

from arena.accounts import tokens
from arena.accounts.forms import GUESSES_AT_AN_ACCOUNT
from arena.accounts.models import Token
from arena.api import callers
from arena.web.rates import Rate
from tests.cast import PASSWORD


def test_a_password_buys_a_token_of_which_only_a_hash_is_kept(call, participant):
    made = call().post("/tokens", username="PARTICIPANT", password=PASSWORD, name="laptop")
    assert made.status_code == 201
    assert "no-store" in made["Cache-Control"]
    secret = made.json()["token"]
    assert secret.removeprefix(tokens.PREFIX) not in serializers.serialize(
        "json", Token.objects.all()
    )

    caller = call(secret=secret)
    assert caller.read("/me")["username"] == "participant"
    (listed,) = caller.read("/tokens")["items"]
    assert listed["name"] == "laptop" and listed["last_used_at"] and "token" not in listed
    assert caller.delete(f"/tokens/{listed['id']}").status_code == 204
    assert caller.get("/me").status_code == 401


def test_the_profile_page_makes_and_revokes_tokens(call, client, participant):
    client.force_login(participant)
    page = client.post("/accounts/tokens/", {"name": "<b>bot</b>"}).text
    caller = call(secret=re.search(r'id="secret">([^<]+)', page)[1])
    token = caller.read("/me")["token"]
    profile = client.get("/accounts/profile/").text
    assert "&lt;b&gt;bot" in profile and caller.secret not in profile

    client.post(f"/accounts/tokens/{token}/revoke/")
    assert caller.get("/me").status_code == 401
    assert "Give the token a name" in client.post("/accounts/tokens/", follow=True).text


def test_nobody_revokes_anothers_token(call, client, participant, rival):
    own = call(participant)
    token = own.read("/me")["token"]
    client.force_login(rival)
    assert client.post(f"/accounts/tokens/{token}/revoke/").status_code == 404
    assert call(rival).delete(f"/tokens/{token}").status_code == 404
    assert own.get("/me").status_code == 200


@pytest.mark.parametrize("change", ["password", "is_active"])
def test_a_token_ends_as_a_session_does(call, participant, change):
    caller = call(participant)
    if change == "password":
        participant.set_password("something else entirely")
    else:
        participant.is_active = False
    participant.save()
    refused = caller.get("/contests")
    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Bearer")


def test_a_browsers_session_counts_for_nothing(client, participant):
    client.force_login(participant)
    assert "Authorization: Bearer" in client.get("/api/me").json()["detail"]


def test_guesses_share_the_login_pages_limit(call, client, participant):
    for _ in range(GUESSES_AT_AN_ACCOUNT.count - 1):
        client.post("/accounts/login/", {"username": "participant", "password": "guess"})
    assert call().post("/tokens", username="participant", password="guess").status_code == 401
    refused = call().post("/tokens", username="participant", password=PASSWORD)
    assert refused.status_code == 429 and int(refused["Retry-After"]) > 0


def test_tokens_are_limited_in_number(call, participant, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_TOKENS", 1)
    refused = call(participant).post("/tokens", username="participant", password=PASSWORD)
    assert refused.status_code == 403 and "Revoke one" in refused.json()["detail"]


def test_requests_are_counted_by_user_and_not_by_token_or_address(
    call, participant, rival, monkeypatch
):
    monkeypatch.setattr(callers, "REQUESTS_OF_A_USER", Rate("requests", 2, 60))
    statuses = [call(participant).get("/me").status_code for _ in range(3)]
    assert statuses == [200, 200, 429]
    assert 0 < int(call(participant).get("/contests")["Retry-After"]) <= 60
    assert call(rival).get("/me").status_code == call().get("/contests").status_code == 200
