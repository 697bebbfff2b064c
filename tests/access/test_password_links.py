"""A link for a new password, whether it comes by email or from an organiser."""

import re

import pytest
from django.contrib.auth import authenticate, get_user
from django.test import Client

from arena.accounts import forms, tokens

CHOSEN = {"new_password1": "another phrase", "new_password2": "another phrase"}
EMAIL = "participant@example.org"


@pytest.fixture(autouse=True)
def with_email(participant, settings):
    settings.SENDS_EMAIL = True
    participant.email = EMAIL
    participant.save()


def ask(email=EMAIL, **options):
    return Client().post("/accounts/reset/", {"email": email}, **options)


@pytest.mark.parametrize("by_email", [True, False])
def test_a_link_works_once_and_ends_sessions_and_tokens(
    by_email, client, participant, organiser, settings, mailoutbox
):
    client.force_login(participant)
    _, secret = tokens.issue(participant, "stolen")
    settings.SENDS_EMAIL = by_email
    if by_email:
        ask(headers={"Host": "localhost:1"})
        text = mailoutbox[0].body
    else:
        admin = Client()
        admin.force_login(organiser)
        action = {"action": "make_reset_links", "_selected_action": participant.pk}
        text = admin.post("/admin/accounts/user/", action).text
    link = re.search(re.escape(settings.SITE_URL) + r"/accounts/reset/[-\w/]+", text)[0]

    owner = Client()
    owner.post(owner.get(link).url, CHOSEN)
    assert authenticate(username="participant", password=CHOSEN["new_password1"])
    assert not get_user(client).is_authenticated and tokens.find(secret) is None
    assert Client().get(link).context["validlink"] is False


def test_asking_neither_tells_who_has_an_account_nor_floods_them(mailoutbox):
    assert ask("nobody@example.org").url == ask().url
    for _ in range(forms.RESETS_OF_AN_ACCOUNT.count):
        ask(EMAIL.upper())
    assert len(mailoutbox) == forms.RESETS_OF_AN_ACCOUNT.count
