"""Where the coordinator leaves snapshots for the web processes, and they ask it for tables."""

import time
from typing import cast

from arena.standings.scope import Audience
from arena.web.redis import batch, site_redis

# A dead coordinator's snapshots go, and pages turn to the database.
SNAPSHOT_SECONDS = 20
INTEREST_SECONDS = 600
_WANTED = "standings:wanted"


def name_of(contest_id: int, audience: Audience) -> str:
    """Of both the snapshot's key and the Channels group."""
    return f"standings.{contest_id}.{audience}"


def put(name: str, version: str, snapshot: bytes) -> None:
    fields = {"version": version, "snapshot": snapshot}
    batch().hset(name, mapping=fields).expire(name, SNAPSHOT_SECONDS).execute()


def renew(name: str, version: str) -> bool:
    """False if that version is not there."""
    return version_of(name) == version.encode() and bool(
        site_redis().expire(name, SNAPSHOT_SECONDS)
    )


def version_of(name: str) -> bytes | None:
    return cast(bytes | None, site_redis().hget(name, "version"))


def snapshot_of(name: str) -> bytes | None:
    return cast(bytes | None, site_redis().hget(name, "snapshot"))


def discard(name: str) -> None:
    site_redis().delete(name)


def want(contest_id: int) -> None:
    site_redis().zadd(_WANTED, {str(contest_id): time.time()})


def wanted() -> set[int]:
    recent = site_redis().zrangebyscore(_WANTED, time.time() - INTEREST_SECONDS, "+inf")
    return set(map(int, cast(list[bytes], recent)))
