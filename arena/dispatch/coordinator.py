"""The one process that hands out jobs and records results.

It sleeps on two Redis lists, workers' reports and wake-up calls, so nothing on a submission's way
polls. Each batch is one transaction; assignments and live events leave after it commits. It holds
no state of its own, so any other process can take over at any moment.
"""

import logging
import time
from typing import Any

import msgspec
from django.db import transaction

from arena.dispatch import leases, signals
from arena.dispatch.election import between_batches
from arena.dispatch.handover import hand_over
from arena.dispatch.models import Notice
from arena.dispatch.recording import record
from arena.dispatch.wakeups import ALIVE_KEY, WAKE_KEY
from arena.dispatch.worker_account import ensure_worker_account
from arena.web.redis import site_redis
from judge.redis_keys import REPORTS_KEY
from judge.worker.protocol import (
    HEARTBEAT_SECONDS,
    LEASE_SECONDS,
    Farewell,
    Heartbeat,
    Message,
    Report,
)

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
SWEEP_SECONDS = 1
BATCH_SIZE = 100

_decoder = msgspec.json.Decoder(Message)


class Coordinator:
    def __init__(self) -> None:
        # Kept until it has been committed, so that an outage of the database loses no result.
        self._batch: list[Message] = []
        self._next_sweep = 0.0
        self._patient_until = 0.0

    def take_over(self) -> None:
        """Workers have had nobody to talk to, so give them time before blaming them."""
        self._patient_until = time.monotonic() + 3 * HEARTBEAT_SECONDS
        signals.elected.send_robust(None)

    def step(self) -> bool:
        """Wait briefly for news and act on it. Returns whether this step swept."""
        token = signals.in_coordinator.set(True)
        try:
            called = bool(self._batch) or self._receive()
            sweeping = time.monotonic() >= self._next_sweep
            if sweeping:
                self._announce()
                signals.sweep.send_robust(None)
            if called or sweeping:
                self._write(sweeping)
                self._deliver_notices()
            signals.tick.send_robust(None)
        finally:
            signals.in_coordinator.reset(token)
        return sweeping

    def _receive(self) -> bool:
        redis: Any = site_redis()
        first = redis.blpop([REPORTS_KEY, WAKE_KEY], timeout=TICK_SECONDS)
        if first is None:
            return False
        rest, _ = redis.pipeline(False).lpop(REPORTS_KEY, BATCH_SIZE).delete(WAKE_KEY).execute()
        for encoded in filter(None, [first[1], *(rest or ())]):
            try:
                self._batch.append(_decoder.decode(encoded))
            except msgspec.DecodeError as error:
                log.warning("Dropped a worker's message: %s", error)
        return True

    def _announce(self) -> None:
        self._next_sweep = time.monotonic() + SWEEP_SECONDS
        site_redis().set(ALIVE_KEY, "", ex=LEASE_SECONDS)
        ensure_worker_account()

    def _write(self, sweeping: bool) -> None:
        with transaction.atomic():
            between_batches()
            for message in self._batch:
                match message:
                    case Report():
                        record(message)
                    case Heartbeat():
                        leases.hear(message)
                    case Farewell():
                        log.info("Worker %s left", message.worker)
                        leases.dismiss(message.worker)
            # Behind a full batch there may be heartbeats still unread.
            caught_up = len(self._batch) < BATCH_SIZE
            if sweeping and caught_up and time.monotonic() >= self._patient_until:
                leases.expire()
            signals.refill.send(None)
            hand_over()
        self._batch.clear()

    def _deliver_notices(self) -> None:
        notices = list(Notice.objects.order_by("id")[:BATCH_SIZE])
        for notice in notices:
            signals.topics[notice.topic].deliver(notice.payload)
        if notices:
            Notice.objects.filter(pk__in=[notice.pk for notice in notices]).delete()
