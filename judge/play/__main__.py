"""The host's process. It reads its settings on standard input, and lives until that is closed."""

import asyncio
import json
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path

from judge.play.host import Host

NICENESS = 10


async def serve(redis_url: str, cache: str) -> None:
    serving = asyncio.create_task(Host(redis_url, Path(cache)).serve())
    loop = asyncio.get_running_loop()

    def stop() -> None:
        loop.remove_reader(sys.stdin)
        serving.cancel()

    loop.add_reader(sys.stdin, stop)
    with suppress(asyncio.CancelledError):
        await serving


if __name__ == "__main__":
    os.nice(NICENESS)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    asyncio.run(serve(*json.loads(sys.stdin.readline())))
