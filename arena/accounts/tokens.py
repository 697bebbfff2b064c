"""Tokens, with which programs act as a user. Each is seen once, and only its hash is stored."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from arena.accounts.models import Token, User

# Lets secret scanners, and people, recognise one.
PREFIX = "arena_"
MOST_TOKENS = 100
# So that reading does not write to the database each time.
LAST_USE_PRECISION = timedelta(hours=1)


def tokens_of(user: User) -> QuerySet[Token]:
    return user.tokens.filter(auth_hash=user.get_session_auth_hash()).order_by("-id")


def issue(user: User, name: str) -> tuple[Token, str]:
    """The token and its secret. Raises `ValidationError`."""
    if tokens_of(user).count() >= MOST_TOKENS:
        raise ValidationError(f"You have {MOST_TOKENS} tokens. Revoke one on your account's page.")
    secret = PREFIX + secrets.token_urlsafe(32)
    fields = {"digest": _digest(secret), "auth_hash": user.get_session_auth_hash()}
    return user.tokens.create(name=name, **fields), secret


def find(secret: str) -> Token | None:
    """Like a session, a token ends with a new password or a deactivated account."""
    active = Token.objects.filter(user__is_active=True).select_related("user")
    token = active.filter(digest=_digest(secret)).first()
    if token is None or token.auth_hash != token.user.get_session_auth_hash():
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION:
        token.last_used_at = now
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def _digest(secret: str) -> str:
    # A secret has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
