"""What a worker says to the coordinator."""

import logging
import threading
import time
from collections.abc import Callable

import msgspec
from msgspec import Raw
from redis import Redis, RedisError

from judge.redis_keys import REPORTS_KEY
from judge.worker.protocol import LEASE_SECONDS, Assignment, Message, Report

log = logging.getLogger(__name__)

# How long an event may wait for company. A short job then costs one message.
BATCH_SECONDS = 0.1


class Uplink:
    def __init__(self, redis_url: str) -> None:
        self._redis = Redis.from_url(redis_url)
        self._reachable = True

    def send(self, message: Message, patience_seconds: float = 0) -> bool:
        encoded = msgspec.json.encode(message)
        deadline = time.monotonic() + patience_seconds
        while True:
            try:
                self._redis.rpush(REPORTS_KEY, encoded)
            except RedisError as error:
                if self._reachable:
                    log.warning("Cannot use Redis, and will keep trying: %s", error)
                self._reachable = False
                if time.monotonic() >= deadline:
                    return False
                time.sleep(0.5)
            else:
                self._reachable = True
                return True


class Reporter:
    """Sends one attempt's events in batches, each after the files that it names."""

    def __init__(self, uplink: Uplink, assignment: Assignment) -> None:
        self.upload: Callable[[bytes], None] = lambda encoded: None
        self._uplink = uplink
        self._blank = Report(assignment.job_id, assignment.attempt)
        self._events: list[Raw] = []
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    def emit(self, event: object) -> None:
        encoded = self._encode(event)
        with self._lock:
            self._events.append(encoded)
            if self._timer is None:
                self._timer = threading.Timer(BATCH_SECONDS, self._flush)
                self._timer.start()

    def finish(self, result: object) -> None:
        self._flush(result=self._encode(result))

    def fail(self, error: str) -> None:
        self._flush(error=error)

    def _encode(self, content: object) -> Raw:
        encoded = msgspec.json.encode(content)
        self.upload(encoded)
        return Raw(encoded)

    def _flush(self, **ending: object) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = None
            events, self._events = tuple(self._events), []
            if events or ending:
                report = msgspec.structs.replace(self._blank, events=events, **ending)
                self._uplink.send(report, patience_seconds=LEASE_SECONDS)
