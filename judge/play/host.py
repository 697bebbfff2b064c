"""Takes deals from Redis and sees each game through, a bounded number at a time."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec
from redis import RedisError
from redis.asyncio import Redis

from judge.play import protocol
from judge.play.game import FAULT, Game
from judge.play.protocol import Deal, Ended, Pulse, Reply
from judge.play.table import Table
from judge.redis_keys import DEALS_KEY

log = logging.getLogger(__name__)

Send = Callable[[Reply], Awaitable[None]]


class Host:
    def __init__(self, redis_url: str, cache: Path) -> None:
        self._redis = Redis.from_url(redis_url, max_connections=4 * protocol.GAMES_PER_HOST)
        self._cache = cache
        self._seated: Counter[str] = Counter()
        # Setting up is the only costly part of a game, so it is done for one at a time.
        self._setting_up = asyncio.Lock()

    async def serve(self) -> None:
        async with self._redis, asyncio.TaskGroup() as games:
            while True:
                try:
                    if encoded := await protocol.pop(self._redis, DEALS_KEY):
                        games.create_task(self._host(msgspec.json.decode(encoded, type=Deal)))
                except RedisError:
                    await asyncio.sleep(0.5)

    async def _host(self, deal: Deal) -> None:
        async def send(reply: Reply) -> None:
            key = protocol.replies_key(deal.game)
            await protocol.push(self._redis, key, msgspec.json.encode(reply))

        # Without Redis there is nobody to tell; the site's side notices by itself.
        with suppress(RedisError):
            if self._seated[deal.player] >= protocol.GAMES_PER_PLAYER:
                await send(Ended(None, "You have too many games open. Finish one first."))
            elif self._seated.total() >= protocol.GAMES_PER_HOST:
                await send(Ended(None, "Every table is taken. Try again in a minute."))
            else:
                await self._seat(deal, send)

    async def _seat(self, deal: Deal, send: Send) -> None:
        self._seated[deal.player] += 1
        pulse = asyncio.create_task(_pulse(send))
        resources = ExitStack()
        try:
            table = await self._set_up(deal, resources)
            await send(await Game(table, self._redis, deal.game, send).play())
        except RedisError:
            raise
        except Exception:
            log.exception("A game of %s failed", deal.problem.name)
            await send(Ended(None, FAULT))
        finally:
            pulse.cancel()
            self._seated -= Counter([deal.player])
            await asyncio.to_thread(resources.close)

    async def _set_up(self, deal: Deal, resources: ExitStack) -> Table:
        async with self._setting_up:
            work = asyncio.create_task(asyncio.to_thread(Table, deal, self._cache, resources))
            try:
                return await asyncio.shield(work)
            finally:
                # A thread cannot be cancelled, and `resources` must not be closed under it.
                await asyncio.wait([work])


async def _pulse(send: Send) -> None:
    with suppress(RedisError):
        while True:
            await send(Pulse())
            await asyncio.sleep(protocol.PULSE_SECONDS)
