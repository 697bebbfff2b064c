from datetime import datetime
from typing import Any, Self

from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Query, Router, Status
from ninja.errors import AuthenticationError
from pydantic import BaseModel, Field

from arena.accounts import tokens
from arena.accounts.forms import GUESSES_AT_AN_ACCOUNT, LoginForm
from arena.accounts.models import Token
from arena.api import errors
from arena.api.callers import Call, visitor
from arena.api.fields import TEXT, Body
from arena.api.paging import Page, Paging

router = Router()


class Me(BaseModel):
    username: str
    name: str
    affiliation: str
    token: int = Field(description="The id of the token that made this request.")
    competing_in: list[str] = Field(description="The contests in which your clock is running.")


class TokenInfo(BaseModel):
    id: int
    name: str
    created_at: datetime
    last_used_at: datetime | None = Field(description="To within an hour.")

    @classmethod
    def of(cls, token: Token, /, **more: Any) -> Self:
        times: dict[str, Any] = {"created_at": token.created_at, "last_used_at": token.last_used_at}
        return cls(id=token.pk, name=token.name, **times, **more)


class NewToken(TokenInfo):
    token: str = Field(description="The secret. It is shown only this once.")


class Login(Body):
    username: str = Field(pattern=TEXT, max_length=150)
    password: str = Field(max_length=4096)
    name: str = Field("API", pattern=TEXT, min_length=1, max_length=100)


@router.get("/me", response=Me)
def get_me(request: Call) -> Me:
    user, now = request.user, timezone.now()
    entries = user.entries.filter(contest__is_practice=False).select_related("contest")
    return Me(
        username=user.username,
        name=user.get_full_name(),
        affiliation=user.affiliation,
        token=request.auth.pk,
        competing_in=sorted(entry.contest.slug for entry in entries if entry.competes_at(now)),
    )


@router.post("/tokens", response={201: NewToken}, auth=visitor)
def create_token(request: HttpRequest, login: Login) -> Status[NewToken] | HttpResponse:
    """Log in. It takes the password, so that a stolen token cannot make another."""
    form = LoginForm(request, login.model_dump())
    if form.has_error(NON_FIELD_ERRORS, "too_often"):
        return errors.refusal(429, form.non_field_errors()[0], GUESSES_AT_AN_ACCOUNT.seconds)
    if not form.is_valid():
        raise AuthenticationError(message=str(form.error_messages["invalid_login"]))
    try:
        token, secret = tokens.issue(form.get_user(), login.name)
    except ValidationError as refusal:
        raise PermissionDenied(refusal.message) from None
    return Status(201, NewToken.of(token, token=secret))


@router.get("/tokens", response=Page[TokenInfo])
def list_tokens(request: Call, paging: Query[Paging]) -> Page[TokenInfo]:
    return Page[TokenInfo].of(request, paging, tokens.tokens_of(request.user), TokenInfo.of)


@router.delete("/tokens/{int:id}", response={204: None})
def revoke_token(request: Call, id: int) -> Status[None]:
    get_object_or_404(tokens.tokens_of(request.user), pk=id).delete()
    return Status(204, None)
