"""The current table for a request: the coordinator's if it has one, or else computed here."""

import gzip
import logging
import threading
from functools import lru_cache

from msgspec import Raw
from msgspec.json import decode, encode
from redis import RedisError

from arena.contests.access import Seat
from arena.standings import shelf
from arena.standings.compute import compute_table
from arena.standings.frames import Heading, Snapshot, headings, layout_of
from arena.standings.insights import Insights, insights_into
from arena.standings.loading import Loader
from arena.standings.records import Row, Table, place
from arena.standings.scope import Audience, is_replay, scope_for
from arena.standings.tables import check_access

log = logging.getLogger(__name__)
# When a crowd finds the shelf empty, one request computes and the rest look again after it.
_computing = threading.Lock()


def gzipped_snapshot(seat: Seat, audience: Audience) -> bytes:
    check_access(seat, audience)
    if kept := _kept(seat, audience):
        return kept
    with _computing:
        return _kept(seat, audience) or _gzip(_computed(seat, audience))


def table_in(gzipped: bytes) -> tuple[list[Heading], list[Row]]:
    snapshot = decode(gzip.decompress(gzipped), type=Snapshot)
    rows = decode(encode(snapshot.rows), type=list[Row])
    return snapshot.columns, sorted(rows, key=place)


def still_snapshot(table: Table, insights: Insights) -> Snapshot:
    rows = [Raw(encode(row)) for row in table.rows]
    return Snapshot(None, 0, layout_of(table.rules), headings(table.columns), rows, insights)


def _computed(seat: Seat, audience: Audience) -> bytes:
    loader = Loader(seat.contest, scope_for(seat, audience))
    table = compute_table(loader.field())
    return encode(still_snapshot(table, insights_into(table, loader)))


def _kept(seat: Seat, audience: Audience) -> bytes | None:
    if is_replay(seat, audience):
        return None
    name = shelf.name_of(seat.contest.pk, audience)
    try:
        shelf.want(seat.contest.pk)
        version = shelf.version_of(name)
        return version and _gzipped_once(name, version)
    except (RedisError, LookupError) as error:
        log.warning("Cannot read %s: %s", name, error)
        return None


@lru_cache(maxsize=8)
def _gzipped_once(name: str, version: bytes) -> bytes:
    """It may be newer than `version`, which does no harm: a snapshot carries its own number."""
    if (snapshot := shelf.snapshot_of(name)) is None:
        raise LookupError("it has just been withdrawn")
    return _gzip(snapshot)


def _gzip(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=1, mtime=0)
