"""Django spools a whole request to disk before a view sees it, so large ones are refused here."""

from typing import Any

from channels.db import database_sync_to_async
from channels.sessions import SessionMiddlewareStack

from arena.accounts.sockets import current_user
from arena.dispatch.tokens import job_for
from judge.problem import MIB

# Above what a participant's forms accept, so that they refuse first and keep what was typed.
MOST_BYTES = 32 * MIB


class LimitedBodies:
    """Only staff, with packages and tests, and workers that hold a job may send more."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self._with_session = SessionMiddlewareStack(self._admit_or_refuse)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        size = int(headers.get(b"content-length", 0))
        is_small = size <= MOST_BYTES and b"transfer-encoding" not in headers
        await (self.application if is_small else self._with_session)(scope, receive, send)

    async def _admit_or_refuse(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if await database_sync_to_async(_is_trusted)(scope):
            await self.application(scope, receive, send)
            return
        reason = f"A request may have at most {MOST_BYTES // MIB} MiB, and must state its length."
        headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": reason.encode()})


def _is_trusted(scope: dict[str, Any]) -> bool:
    token = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
    return bool(current_user(scope).is_staff or job_for(token.removeprefix("Bearer ")))
