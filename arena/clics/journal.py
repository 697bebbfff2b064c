"""The order in which a perspective's objects changed, kept in Redis for every web process.

It lists the keys of the changed objects, and holds only their present state. So a replay never
shows what has since been withdrawn. If Redis loses it, clients are told to start again.
"""

import secrets
import time
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, cast

from msgspec.json import decode, encode

from arena.clics.endpoints import ENDPOINTS, SINGLETONS
from arena.clics.perspective import Perspective
from arena.web.redis import site_redis

KEPT_SECONDS = 6 * 3600
LEAST_PAUSE_SECONDS = 0.5
# A large contest is looked at less often, so that it takes a tenth of one core at most.
PAUSE_PER_SECOND_OF_WORK = 9
STATE = b"state/"
_ORDER = {name.encode(): index for index, name in enumerate(ENDPOINTS)}


class UnknownPlace(Exception):
    pass


class Place(NamedTuple):
    """After the first `length` changes of the journal that began as `epoch`."""

    epoch: str
    length: int

    def __str__(self) -> str:
        return f"{self.epoch}-{self.length}"


class Change(NamedTuple):
    # Where a client stands before it has this change, and after.
    earlier: Place
    place: Place
    type: str
    id: str | None
    # JSON, or None once the object is gone.
    data: bytes | None


class Journal:
    def __init__(self, name: str) -> None:
        # The log's first item is its epoch.
        self._log = f"clics:{name}:log"
        self._objects = f"clics:{name}:objects"
        self._pause = f"clics:{name}:pause"

    def claim_update(self) -> bool:
        """True for one caller once an update is due."""
        return bool(site_redis().set(self._pause, "", nx=True, ex=10))

    def update(self, look: Callable[[], Perspective]) -> None:
        """The contest is read after the watch begins, so an old state cannot replace a newer."""
        began = time.thread_time()

        def write(pipeline: Any) -> None:
            is_new = not pipeline.exists(self._log)
            old = {} if is_new else pipeline.hgetall(self._objects)
            new = _encoded(look())
            changed = {key: data for key, data in new.items() if old.get(key) != data}
            gone = sorted(old.keys() - new.keys(), key=lambda key: -_ORDER[key.partition(b"/")[0]])
            pipeline.multi()
            if is_new:
                pipeline.delete(self._objects).rpush(self._log, secrets.token_hex(6))
            if changed or gone:
                pipeline.hset(self._objects, mapping=changed | {STATE: new[STATE]})
                pipeline.rpush(self._log, *_in_order(changed, gone, ends_updates(new[STATE])))
            if gone:
                pipeline.hdel(self._objects, *gone)
            pipeline.expire(self._log, KEPT_SECONDS).expire(self._objects, KEPT_SECONDS + 60)

        site_redis().transaction(write, self._log)
        pause = max(LEAST_PAUSE_SECONDS, (time.thread_time() - began) * PAUSE_PER_SECOND_OF_WORK)
        site_redis().set(self._pause, "", px=round(pause * 1000))

    def since(self, place: Place | None) -> list[Change]:
        """Each changed object once. From the beginning, without those that came and went."""
        skipped = place.length if place else 0

        def read(pipeline: Any) -> Any:
            epoch = (pipeline.lindex(self._log, 0) or b"").decode()
            # With the last key already sent, to show that the log is as long as the place says.
            keys = pipeline.lrange(self._log, skipped, -1)
            if not keys or (place and place.epoch != epoch):
                raise UnknownPlace
            distinct = list(set(keys[1:]))
            values = pipeline.hmget(self._objects, distinct) if distinct else []
            present = dict(zip(distinct, values, strict=True))
            lengths: dict[bytes, int] = {}
            for length, key in enumerate(keys[1:], skipped + 1):
                if key not in lengths or _comes_last(key, present[key]):
                    lengths[key] = length
            pipeline.multi()
            changes = [
                _change(Place(epoch, length), key, present[key])
                for key, length in sorted(lengths.items(), key=lambda item: item[1])
                if place or present[key]
            ]
            if changes:
                changes[-1] = changes[-1]._replace(place=Place(epoch, skipped + len(keys) - 1))
            return changes

        return cast(
            list[Change], site_redis().transaction(read, self._log, value_from_callable=True)
        )


def ends_updates(state: bytes) -> bool:
    return bool(decode(state)["end_of_updates"])


def _encoded(view: Perspective) -> dict[bytes, bytes]:
    """Runs are too many to compare. They never change, and travel with their judgement."""
    return {
        f"{name}/{'' if name in SINGLETONS else each['id']}".encode(): encode(each)
        for name, endpoint in ENDPOINTS.items()
        if name != "runs"
        for each in endpoint.objects(view)
    }


def _in_order(changed: Collection[bytes], gone: list[bytes], is_over: bool) -> list[bytes]:
    """Nothing refers to a missing object, and no submission has two judgements at once."""
    early = [key for key in gone if key.startswith(b"judgements/")]
    late = [key for key in gone if not key.startswith(b"judgements/")]
    state = [STATE] if is_over or STATE in changed else []
    return [*early, *(key for key in changed if key != STATE), *late, *state]


def _comes_last(key: bytes, data: bytes | None) -> bool:
    """Other objects are sent where they first appeared, ahead of those that refer to them."""
    return data is None or key == STATE


def _change(place: Place, key: bytes, data: bytes | None) -> Change:
    type_, _, id_ = key.decode().partition("/")
    return Change(Place(place.epoch, place.length - 1), place, type_, id_ or None, data)
