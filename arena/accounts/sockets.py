"""What every WebSocket shares: the origin check, its user, and losing access when they do."""

import asyncio
import time
from functools import partial
from importlib import import_module
from types import SimpleNamespace
from typing import Any, cast

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from arena.accounts import tokens
from arena.accounts.models import Viewer

TRUSTED_SECONDS = 1
ACCESS_CHANGED = 4403


class SameOrigin:
    """Refuses sockets opened by other sites' pages. Programs send no origin, and pass."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        allowed = _from_our_page(dict(scope["headers"]))
        await (self.application if allowed else WebsocketDenier.as_asgi())(scope, receive, send)


def _from_our_page(headers: dict[bytes, bytes]) -> bool:
    if b"origin" not in headers:
        return True
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    known_host = validate_host(split_domain_port(host)[0], map(str, settings.ALLOWED_HOSTS))
    return origin == settings.SITE_URL or (known_host and origin == f"http://{host}")


class BearerSockets:
    """Lets a WebSocket name its user with `Authorization: Bearer`, in place of a session."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        header = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
        scheme, _, secret = header.partition(" ")
        if scheme.lower() == "bearer":
            scope = scope | {"look_up_bearer": partial(_bearer_of, secret)}
        await self.application(scope, receive, send)


def _bearer_of(secret: str) -> Viewer:
    token = tokens.find(secret)
    return token.user if token else AnonymousUser()


def current_user(scope: dict[str, Any]) -> Viewer:
    """The socket's user as of now: anonymous after a logout, a new password or deactivation."""
    if look_up_bearer := scope.get("look_up_bearer"):
        return cast(Viewer, look_up_bearer())
    session = import_module(settings.SESSION_ENGINE).SessionStore(scope["session"].session_key)
    return auth.get_user(cast(HttpRequest, SimpleNamespace(session=session)))


class GroupRelay(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Passes on `{"type": "relay", "text": ...}` from the groups that its user may hear.

    Access is checked again before a message goes out, so that idle sockets cost next to nothing.
    """

    recheck_seconds = 30
    guard: asyncio.Task[None] | None = None
    checked_at = 0.0
    revoked = False

    def groups_for(self, user: Viewer, **route: Any) -> list[str]:
        """Runs in a thread. No groups means no access."""
        raise NotImplementedError

    async def connect(self) -> None:
        self.groups = await self._current_groups()
        if not self.groups:
            await self.close()
            return
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        self.checked_at = time.monotonic()
        await self.accept()
        self.guard = asyncio.create_task(self._keep_checking())

    async def disconnect(self, code: int) -> None:
        if self.guard:
            self.guard.cancel()

    async def relay(self, event: dict[str, str]) -> None:
        if await self._still_has_access():
            await self.send(event["text"])

    async def _current_groups(self) -> list[str]:
        route = self.scope["url_route"]["kwargs"]
        look_up = database_sync_to_async(lambda: self.groups_for(current_user(self.scope), **route))
        return list(await look_up())

    async def _still_has_access(self) -> bool:
        if not self.revoked and time.monotonic() - self.checked_at > TRUSTED_SECONDS:
            unchanged = await self._current_groups() == self.groups
            self.checked_at = time.monotonic()
            if not unchanged and not self.revoked:
                self.revoked = True
                await self.close(ACCESS_CHANGED)
        return not self.revoked

    async def _keep_checking(self) -> None:
        while await self._still_has_access():
            await asyncio.sleep(self.recheck_seconds)
