"""Keeps track of workers, and takes jobs back from those that fall silent."""

import logging
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arena.dispatch.models import LEASE, QueuedJob, Worker
from arena.dispatch.recording import lose_lease
from arena.web.redis import site_redis
from judge.redis_keys import KEY_PREFIX
from judge.worker.broker import queue_name
from judge.worker.protocol import Heartbeat

log = logging.getLogger(__name__)

REMEMBERED = timedelta(days=1)


def hear(beat: Heartbeat) -> None:
    now = timezone.now()
    news = {
        "description": msgspec.to_builtins(beat.abilities),
        "last_seen": now,
        "draining": beat.draining,
        "gone": False,
    }
    if not Worker.objects.filter(pk=beat.worker).update(**news):
        log.info("Worker %s joined", beat.worker)
        Worker.objects.filter(gone=True, last_seen__lt=now - REMEMBERED).delete()
        Worker.objects.create(pk=beat.worker, **news)
    if beat.holding:
        held = Q(*(Q(pk=pk, attempt=attempt) for pk, attempt in beat.holding), _connector=Q.OR)
        QueuedJob.objects.filter(held, worker=beat.worker).update(lease_until=now + LEASE)


def dismiss(worker: str) -> None:
    """What it had not started goes back in the queue, with no mark against it."""
    Worker.objects.filter(pk=worker).update(gone=True)
    QueuedJob.objects.filter(worker=worker).update(worker=None, lease_until=None)
    transaction.on_commit(lambda: site_redis().delete(KEY_PREFIX + queue_name(worker)), robust=True)


def expire() -> None:
    now = timezone.now()
    silent = list(Worker.objects.filter(gone=False, last_seen__lt=now - LEASE))
    for row in QueuedJob.objects.filter(
        Q(lease_until__lt=now) | Q(worker__in=silent), worker__gt=""
    ):
        lose_lease(row)
    for worker in silent:
        log.warning("Worker %s has fallen silent", worker)
        dismiss(worker.name)
