"""Who is calling, and how often. Cookies count for nothing here, so no request can be forged."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from arena.accounts import tokens
from arena.accounts.models import Token, User
from arena.web.rates import Rate, client_address

REQUESTS_OF_A_USER = Rate("requests", 1200, 60)
# Without a token, a whole hall may be one caller.
REQUESTS_FROM_AN_ADDRESS = Rate("requests from this address without a token", 12_000, 60)


class Call(HttpRequest):
    """A request on which `Bearer` has insisted."""

    user: User
    auth: Token


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token:
        if (found := tokens.find(token)) is None:
            raise AuthenticationError(message="This token is wrong, or has been revoked.")
        REQUESTS_OF_A_USER.spend(found.user_id)
        request.user = found.user
        return found


def visitor(request: HttpRequest) -> AnonymousUser:
    REQUESTS_FROM_AN_ADDRESS.spend(client_address(request))
    request.user = AnonymousUser()
    return request.user


def _ask_for_token(request: HttpRequest) -> None:
    raise AuthenticationError(message="This needs a token, sent as “Authorization: Bearer TOKEN”.")


USERS: list[Any] = [Bearer(), _ask_for_token]
# Options for an endpoint that serves visitors too. In OpenAPI, `{}` is "no credentials".
OPEN: dict[str, Any] = {"auth": [Bearer(), visitor], "openapi_extra": {"security": [{}]}}
