"""Rate limits, counted in Redis over fixed windows."""

import hashlib
import logging
from dataclasses import dataclass

from django.http import HttpRequest
from redis import RedisError

from arena.web.redis import batch

log = logging.getLogger(__name__)


class TooOften(Exception):
    """Its text says how long to wait."""

    def __init__(self, what: str, retry_after: int) -> None:
        super().__init__(f"Too many {what}. Try again in {retry_after} s.")
        self.retry_after = retry_after


@dataclass(frozen=True)
class Rate:
    what: str
    count: int
    seconds: int

    def spend(self, who: object) -> None:
        """Count one use, or raise `TooOften`. A contest goes on while Redis is away."""
        key = self._key(who)
        try:
            used, _, wait = batch().incr(key).expire(key, self.seconds, nx=True).ttl(key).execute()
        except RedisError as error:
            log.warning("Cannot count %s: %s", self.what, error)
            return
        if used > self.count:
            raise TooOften(self.what, max(wait, 1))

    def check(self, who: object) -> None:
        """Raise `TooOften` if `spend` has refused in this window, without counting a use."""
        try:
            used, wait = batch().get(self._key(who)).ttl(self._key(who)).execute()
        except RedisError:
            return
        if int(used or 0) > self.count:
            raise TooOften(self.what, max(wait, 1))

    def _key(self, who: object) -> str:
        return "rate:" + hashlib.sha256(f"{self.what}:{who}".encode()).hexdigest()


def client_address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
