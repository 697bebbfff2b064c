"""One client's event feed."""

import asyncio
import logging
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterator
from typing import ClassVar

from channels.db import database_sync_to_async
from django.http import Http404
from msgspec import Raw
from msgspec.json import encode
from redis import RedisError

from arena.clics import activity
from arena.clics.journal import Change, Journal, Place, UnknownPlace, ends_updates
from arena.clics.perspective import Object, Perspective

log = logging.getLogger(__name__)

POLL_SECONDS = 0.25
# The specification allows 120, but proxies close a connection that is silent for 60.
KEEP_ALIVE_SECONDS = 20
CHANGES_AT_A_TIME = 1000


class Feed:
    streaming: ClassVar[set["Feed"]] = set()

    def __init__(self, look: Callable[[], Perspective], since: Place | None) -> None:
        """`look` checks the client's rights anew. Raises `UnknownPlace`."""
        self._look_afresh = look
        self._name = look().name
        self._journal = Journal(self._name)
        self._journal.update(self._look)
        self._unsent = deque(self._journal.since(since))
        self._place = self._unsent[-1].place if self._unsent else since
        self._is_over = not self._unsent and bool(next(activity.state(look()))["end_of_updates"])

    def backlog(self) -> Iterator[bytes]:
        while self._unsent:
            yield self._lines()

    async def stream(self) -> AsyncIterator[bytes]:
        """Ends with the contest's updates, with the client's rights, or when Redis is lost."""
        self.streaming.add(self)
        silent_since = -float("inf")
        try:
            while not self._is_over:
                lines = await database_sync_to_async(self._news)()
                if lines or time.monotonic() - silent_since > KEEP_ALIVE_SECONDS:
                    yield lines or b"\n"
                    silent_since = time.monotonic()
                if not lines:
                    await asyncio.sleep(POLL_SECONDS)
        except (Http404, UnknownPlace, RedisError) as error:
            log.info("An event feed of %s ends: %r", self._name, error)
        finally:
            self.streaming.discard(self)

    def _look(self) -> Perspective:
        view = self._look_afresh()
        if view.name != self._name:
            raise UnknownPlace
        return view

    def _news(self) -> bytes:
        if not self._unsent:
            if self._journal.claim_update():
                self._journal.update(self._look)
            self._unsent.extend(self._journal.since(self._place))
        if not self._unsent:
            return b""
        self._place = self._unsent[-1].place
        return self._lines()

    def _lines(self) -> bytes:
        view = self._look()
        changes = [self._unsent.popleft() for _ in range(min(CHANGES_AT_A_TIME, len(self._unsent)))]
        last = changes[-1]
        self._is_over = last.type == "state" and ends_updates(last.data or b"")
        runs: dict[str | None, list[Object]] = defaultdict(list)
        if view.seat.is_staff:
            judgements = [int(each.id or 0) for each in changes if each.type == "judgements"]
            for run in activity.runs_of(view, judgements):
                runs[run["judgement_id"]].append(run)
        return b"".join(
            encode(event) + b"\n"
            for change in changes
            for event in _events(change, runs[change.id] if change.type == "judgements" else [])
        )


def _events(change: Change, runs: list[Object]) -> list[Object]:
    """Only the last has the change's own token, so that a client cut off before it gets all."""
    own: Object = {"type": change.type, "id": change.id, "data": change.data and Raw(change.data)}
    its_runs = [{"type": "runs", "id": run["id"], "data": change.data and run} for run in runs]
    events = [own, *its_runs] if change.data else [*its_runs, own]
    for event in events:
        event["token"] = str(change.earlier)
    events[-1]["token"] = str(change.place)
    return events
