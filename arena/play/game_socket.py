"""/ws/play/NAME/ carries an interactive problem's own protocol, a line to a text frame.

An empty binary frame ends the player's output. The closing frame gives the verdict as its reason.
With `?events`, what the judge sends is JSON instead: the replies of `judge.play.protocol`.
"""

import asyncio
import time
from contextlib import suppress
from typing import Any

import msgspec
from channels.db import database_sync_to_async
from django.conf import settings
from django.http import Http404
from redis import RedisError
from redis.asyncio import Redis

from arena.accounts.models import Viewer
from arena.accounts.sockets import GroupRelay
from arena.play.dealing import NoGame, deal, open_game
from arena.web.rates import TooOften
from judge.play import protocol
from judge.play.protocol import Deal, Ended, Pulse, Reply, Said
from judge.redis_keys import DEALS_KEY

SILENCE_SECONDS = 15
MOST_MOVES = 50_000
REASON_BYTES = 123
RULED, STOPPED = 1000, 4000

_REPLIES: msgspec.json.Decoder[Reply] = msgspec.json.Decoder(Reply)


class GameSocket(GroupRelay):
    # Moves do not wait for a check of access, and games are few.
    recheck_seconds = 2
    redis: Redis
    game: asyncio.Task[None] | None = None
    dealt: Deal | None = None
    moves = size = 0

    def groups_for(self, user: Viewer, **route: Any) -> list[str]:
        """Nothing is sent to the group, but having it is how a socket keeps its access."""
        try:
            self.problem, _ = open_game(user, **route)
        except Http404:
            return []
        address, _ = self.scope.get("client") or ("", 0)
        self.player = f"user {user.pk}" if user.is_authenticated else address
        return ["play"]

    async def connect(self) -> None:
        await super().connect()
        if not self.groups:
            return
        self.wants_events = self.scope["query_string"] == b"events"
        try:
            self.dealt = await database_sync_to_async(deal)(self.problem, self.player)
        except (NoGame, TooOften) as refusal:
            await self._end(Ended(None, str(refusal)))
            return
        self.redis = Redis.from_url(settings.REDIS_URL)
        self.game = asyncio.create_task(self._play(self.dealt))

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first wait its turn on the database's thread, which a move never needs.
        if message["type"] == "websocket.receive":
            await self._move(message.get("text"), message.get("bytes"))
        else:
            await super().dispatch(message)

    async def disconnect(self, code: int) -> None:
        await super().disconnect(code)
        if self.game:
            self.game.cancel()
            await asyncio.wait([self.game])

    async def _move(self, text: str | None, data: bytes | None) -> None:
        if not self.dealt or not self.game or self.game.done():
            return
        line = data or (text or "").encode()
        move = line.removesuffix(b"\n") + b"\n" if line or text == "" else protocol.END_OF_MOVES
        self.moves += 1
        self.size += len(move)
        if self.moves > MOST_MOVES or self.size > protocol.GAME_BYTES:
            await self._stop(f"A game takes up to {MOST_MOVES:,} moves and 1 MiB.")
            return
        try:
            await protocol.push(self.redis, protocol.moves_key(self.dealt.game), move)
        except RedisError:
            await self._stop("The game was lost. The fault is ours.")

    async def _stop(self, reason: str) -> None:
        assert self.game
        self.game.cancel()
        await asyncio.wait([self.game])
        await self._end(Ended(None, reason))

    async def _play(self, dealt: Deal) -> None:
        offer = msgspec.json.encode(dealt)
        try:
            await protocol.push(self.redis, DEALS_KEY, offer)
            await self._end(await self._pass_replies(dealt.game))
        except RedisError:
            await self._end(Ended(None, "The game was lost. The fault is ours."))
        finally:
            with suppress(RedisError):
                await self.redis.lrem(DEALS_KEY, 1, offer.decode())
                await protocol.push(self.redis, protocol.moves_key(dealt.game), protocol.HANG_UP)
            await self.redis.aclose()

    async def _pass_replies(self, game: str) -> Ended:
        heard = time.monotonic()
        while time.monotonic() - heard < SILENCE_SECONDS:
            if encoded := await protocol.pop(self.redis, protocol.replies_key(game)):
                heard, reply = time.monotonic(), _REPLIES.decode(encoded)
                if isinstance(reply, Ended):
                    return reply
                if self.wants_events and not isinstance(reply, Pulse):
                    await self.send(encoded.decode())
                elif isinstance(reply, Said):
                    for line in reply.lines:
                        await self.send(line)
        return Ended(None, "No worker is there to host the game. Try again in a moment.")

    async def _end(self, ended: Ended) -> None:
        if self.wants_events:
            await self.send(msgspec.json.encode(ended).decode())
        reason = ended.summary.encode()[:REASON_BYTES].decode(errors="ignore")
        await self.close(RULED if ended.verdict else STOPPED, reason)
