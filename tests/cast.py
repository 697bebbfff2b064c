"""The people and contests that the site's tests share."""

from datetime import timedelta

import pytest
from django.utils import timezone

from arena.accounts.models import User
from arena.contests.models import Contest

PASSWORD = "correct horse battery"
HOUR = timedelta(hours=1)


def make_user(username, **fields):
    return User.objects.create_user(username, password=PASSWORD, **fields)


def make_contest(slug="round", starts_in=-HOUR, lasts=5 * HOUR, **fields):
    """By default, an hour into a public five-hour ICPC round."""
    start = timezone.now() + starts_in
    return Contest.objects.create(
        slug=slug, title=slug.title(), starts_at=start, ends_at=start + lasts, **fields
    )


@pytest.fixture
def participant(db):
    return make_user("participant")


@pytest.fixture
def rival(db):
    return make_user("rival")


@pytest.fixture
def organiser(db):
    return make_user("organiser", is_staff=True, is_superuser=True)
