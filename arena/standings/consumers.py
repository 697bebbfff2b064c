"""Frames to browsers. A process subscribes once per table, and writes that text to each socket."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.contrib.auth.models import AnonymousUser
from django.http import Http404
from redis import RedisError

from arena.accounts import sockets
from arena.accounts.models import Viewer
from arena.contests.access import take_seat
from arena.contests.models import Contest
from arena.standings import shelf
from arena.standings.scope import Audience, may_watch

log = logging.getLogger(__name__)

# Ten seconds' worth. A viewer who falls further behind is dropped, and starts from a snapshot.
MOST_UNSENT_FRAMES = 40
TRY_AGAIN = 1013
# Looking up a session takes milliseconds, so a crowd's are checked in turns.
CHECKS_PER_ROUND = 200
ROUND_SECONDS = 5


def admitted_to(user: Viewer, slug: str, audience: Audience) -> int | None:
    """The contest's id, if this user may watch that table of it."""
    try:
        seat = take_seat(user, slug)
    except Http404:
        return None
    return seat.contest.pk if may_watch(seat, audience) else None


class StandingsConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    # No channel of its own: the room listens for it.
    channel_layer_alias = None
    room: "Room | None" = None

    async def connect(self) -> None:
        self.route = self.scope["url_route"]["kwargs"]
        contest_id = await database_sync_to_async(
            lambda: admitted_to(sockets.current_user(self.scope), **self.route)
        )()
        if contest_id is None:
            await self.close()
            return
        self._unsent: asyncio.Queue[str] = asyncio.Queue(MOST_UNSENT_FRAMES)
        await self.accept()
        self._task = asyncio.create_task(self._write())
        self.room = Room.enter(self, contest_id)

    async def disconnect(self, code: int) -> None:
        self._leave()

    def offer(self, text: str) -> None:
        try:
            self._unsent.put_nowait(text)
        except asyncio.QueueFull:
            self.dismiss(TRY_AGAIN)

    def dismiss(self, code: int) -> None:
        if self.room:
            self._leave()
            self._task = asyncio.create_task(self.close(code))

    def _leave(self) -> None:
        if self.room:
            self.room.leave(self)
            self.room = None
            self._task.cancel()

    async def _write(self) -> None:
        # The server raises OSError for a socket that has just gone; `disconnect` follows.
        with suppress(OSError):
            while True:
                await self.base_send({"type": "websocket.send", "text": await self._unsent.get()})


class Room:
    """This process's viewers of one table."""

    _open: dict[tuple[int, str, Audience], "Room"] = {}

    def __init__(self, contest_id: int, slug: str, audience: Audience) -> None:
        self._key = contest_id, slug, audience
        # In the order in which their access is next checked.
        self._viewers: dict[StandingsConsumer, None] = {}
        self._task = asyncio.create_task(self._serve())

    @classmethod
    def enter(cls, viewer: StandingsConsumer, contest_id: int) -> "Room":
        key = contest_id, viewer.route["slug"], viewer.route["audience"]
        if key not in cls._open:
            cls._open[key] = cls(*key)
        room = cls._open[key]
        room._viewers[viewer] = None
        return room

    def leave(self, viewer: StandingsConsumer) -> None:
        del self._viewers[viewer]
        if not self._viewers:
            del self._open[self._key]
            self._task.cancel()

    async def _serve(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._relay())
                tasks.create_task(self._guard())
        except Exception as error:
            log.warning("Closing the sockets of %s: %r", self._key, error)
            for viewer in list(self._viewers):
                viewer.dismiss(TRY_AGAIN)

    async def _relay(self) -> None:
        contest_id, _, audience = self._key
        layer, group = get_channel_layer(), shelf.name_of(contest_id, audience)
        channel = await layer.new_channel()
        await layer.group_add(group, channel)
        try:
            while True:
                message = await layer.receive(channel)
                for viewer in list(self._viewers):
                    viewer.offer(message["text"])
        finally:
            await layer.group_discard(group, channel)

    async def _guard(self) -> None:
        policy = None
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            before, policy = policy, await database_sync_to_async(self._renew_and_read_policy)()
            if await self._admits(None):
                continue
            for viewer in list(self._viewers)[: CHECKS_PER_ROUND if policy == before else None]:
                if not await self._admits(viewer.scope):
                    viewer.dismiss(sockets.ACCESS_CHANGED)
                elif viewer in self._viewers:
                    self._viewers[viewer] = self._viewers.pop(viewer)

    def _renew_and_read_policy(self) -> object:
        with suppress(RedisError):
            shelf.want(self._key[0])
        contest = Contest.objects.filter(pk=self._key[0])
        return contest.values_list("slug", "visibility", "standings_hidden").first()

    @database_sync_to_async  # type: ignore[untyped-decorator]
    def _admits(self, scope: dict[str, Any] | None) -> bool:
        """Without a scope: whether it admits everyone."""
        contest_id, slug, audience = self._key
        user = sockets.current_user(scope) if scope else AnonymousUser()
        return admitted_to(user, slug, audience) == contest_id
