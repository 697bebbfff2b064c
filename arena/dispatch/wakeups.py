"""Tells the coordinator to look at the database now. It looks every second anyway."""

from contextlib import suppress

from django.db import transaction
from redis import RedisError

from arena.web.redis import batch

WAKE_KEY = "arena:wake"
# Exists while a coordinator is at work.
ALIVE_KEY = "arena:coordinator"


def wake_coordinator() -> None:
    transaction.on_commit(_ring)


def _ring() -> None:
    with suppress(RedisError):
        batch().lpush(WAKE_KEY, b"").ltrim(WAKE_KEY, 0, 0).execute()
