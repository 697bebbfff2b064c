"""How long verdicts take to reach every connected viewer of a leaderboard."""

import asyncio
import json
import resource
import time
from functools import cache

import numpy as np
from websockets.asyncio.client import connect

from tests.live_site import Site

PER_SECOND, SECONDS = 20, 20
CONNECTING_AT_ONCE = 50
GIVE = """
    from bench.stack.tables import give_verdicts
    result = give_verdicts(slug, count, per_second)
"""


def delays(site: Site, slug: str, viewers: int) -> np.ndarray:
    """In seconds, for each viewer and verdict. One that never arrived is infinite."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    given, heard = asyncio.run(_watch(site, slug, viewers))
    found = []
    for frames in heard:
        arrived = {row: moment for moment, text in reversed(frames) for row in _rows_in(text)}
        found += [arrived.get(entry, np.inf) - moment for entry, moment in given.items()]
    return np.array(found)


@cache
def _rows_in(frame: str) -> list[int]:
    return [row[0] for row in json.loads(frame).get("rows") or ()]


async def _watch(site: Site, slug: str, viewers: int) -> tuple[dict[int, float], list[list]]:
    address = f"{site.socket_url}/ws/contests/{slug}/standings/public/"
    door, connected = asyncio.Semaphore(CONNECTING_AT_ONCE), asyncio.Barrier(viewers + 1)
    heard: list[list[tuple[float, str]]] = [[] for _ in range(viewers)]

    async def listen(frames: list[tuple[float, str]]) -> None:
        async with door:
            socket = await connect(address, open_timeout=60, ping_interval=None, proxy=None)
        async with socket:
            await connected.wait()
            async for text in socket:
                frames.append((time.time(), text))

    async with asyncio.TaskGroup() as tasks:
        listeners = [tasks.create_task(listen(frames)) for frames in heard]
        await connected.wait()
        await asyncio.sleep(2)
        plan = {"slug": slug, "count": PER_SECOND * SECONDS, "per_second": PER_SECOND}
        given = await asyncio.to_thread(site.run, GIVE, **plan)
        await asyncio.sleep(3)
        for listener in listeners:
            listener.cancel()
    return given, heard
