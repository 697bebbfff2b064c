"""The link that makes the first organiser. It works only while the site has none."""

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from arena.accounts import audit
from arena.accounts.models import User


def _token() -> str | None:
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("first organiser", "", algorithm="sha256").hexdigest()[:32]


def link() -> str | None:
    token = _token()
    return token and settings.SITE_URL + reverse("accounts:first_organiser", args=[token])


def accepts(token: str) -> bool:
    expected = _token()
    return expected is not None and constant_time_compare(token, expected)


@transaction.atomic
def promote(user: User, token: str) -> bool:
    if not accepts(token):
        return False
    user.is_staff = user.is_superuser = True
    user.save()
    audit.record(user, user, "Became the first organiser.")
    return True
