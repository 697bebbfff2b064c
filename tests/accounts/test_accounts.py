import re

import pytest
from django.contrib.auth import get_user

from arena.accounts import first_organiser
from arena.accounts.models import User
from tests.cast import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up_fields(username):
    return {"username": username, "password1": PASSWORD, "password2": PASSWORD}


def log_in(client, username, password=PASSWORD):
    return client.post("/accounts/login/", {"username": username, "password": password})


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/contests/", "/contests/"), ("//elsewhere.test/", "/"), ("x", "/")]
)
def test_signing_up_logs_in_and_stays_on_the_site(client, wanted, reached):
    response = client.post(f"/accounts/signup/?next={wanted}", sign_up_fields("first"))
    assert response.url == reached
    assert get_user(client).username == "first"
    assert not get_user(client).is_staff


def test_usernames_ignore_letter_case(client, participant):
    refused = client.post("/accounts/signup/", sign_up_fields("Participant"))
    assert "already exists" in refused.text
    log_in(client, "PARTICIPANT")
    assert get_user(client) == participant


def test_guessing_at_one_account_does_not_lock_out_the_room(client, participant, rival):
    for _ in range(10):
        log_in(client, "participant", "guess")
    assert "Too many tries" in log_in(client, "participant").text
    log_in(client, "rival")
    assert get_user(client) == rival


def test_the_organiser_link_works_once(client):
    link = first_organiser.link()
    assert client.post(link + "x/", sign_up_fields("guesser")).status_code == 404
    client.post(link, sign_up_fields("first"))
    assert client.post(link, sign_up_fields("second")).status_code == 404
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("first", True)]
    assert first_organiser.link() is None


def test_the_organiser_link_promotes_whoever_is_logged_in(client, participant):
    client.force_login(participant)
    client.post(first_organiser.link())
    assert get_user(client).is_superuser


def test_a_password_is_reset_by_email(client, participant, settings, mailoutbox):
    settings.SENDS_EMAIL = True
    User.objects.update(email="participant@example.org")
    client.post("/accounts/reset/", {"email": "participant@example.org"})
    form = client.get(re.search(r"http\S+", mailoutbox[0].body)[0]).url
    client.post(form, {"new_password1": "another phrase", "new_password2": "another phrase"})
    assert User.objects.get().check_password("another phrase")


def test_without_email_the_reset_page_sends_people_to_an_organiser(client):
    assert "Ask an organiser" in client.get("/accounts/reset/").text
