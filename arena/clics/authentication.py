"""HTTP basic authentication with the site's passwords, under the login form's limits."""

import base64

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from arena.accounts.forms import GUESSES_AT_AN_ACCOUNT, LoginForm
from arena.accounts.models import User, Viewer
from arena.web.rates import client_address

# Tools send the password with every request, and checking it is slow on purpose.
REMEMBERED_SECONDS = 600


class NotAuthenticated(Exception):
    pass


def authenticate(request: HttpRequest) -> Viewer:
    """Without the header, whoever is logged in to the site, or nobody."""
    if not (header := request.headers.get("Authorization")):
        return request.user
    username, password = _credentials(header)
    # Asked first, or a remembered password could be guessed without limit.
    GUESSES_AT_AN_ACCOUNT.check((username.lower(), client_address(request)))
    key = salted_hmac(__name__, header, algorithm="sha256").hexdigest()
    if (known := cache.get(key)) and (user := unchanged(*known)):
        return user
    form = LoginForm(request, {"username": username, "password": password})
    if not form.is_valid():
        raise NotAuthenticated(" ".join(map(str, form.non_field_errors())) or "Give a password.")
    cache.set(key, (form.get_user().pk, form.get_user().password), REMEMBERED_SECONDS)
    return form.get_user()


def unchanged(pk: int, password_hash: str) -> User | None:
    """The account as of now, unless it has been closed or given a new password."""
    return User.objects.filter(pk=pk, password=password_hash, is_active=True).first()


def _credentials(header: str) -> tuple[str, str]:
    scheme, _, encoded = header.partition(" ")
    try:
        username, password = base64.b64decode(encoded).decode().split(":", 1)
    except ValueError:
        scheme = ""
    if scheme.lower() != "basic":
        raise NotAuthenticated("Use basic authentication, with your username and password.")
    return User.normalize_username(username.strip()), password
