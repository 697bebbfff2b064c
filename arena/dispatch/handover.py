"""Leases waiting jobs to workers that have room."""

import logging
from datetime import timedelta
from functools import cache
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from arena.dispatch.models import Priority, QueuedJob, Worker
from arena.dispatch.recording import failed_on
from arena.dispatch.tokens import token_for
from judge.worker.broker import celery_app, queue_name
from judge.worker.protocol import HEARTBEAT_SECONDS, TASK_NAME, Assignment

log = logging.getLogger(__name__)

# A worker gets nothing new after this long a silence, well before it loses what it has. A lease
# is also this short until a heartbeat names the job, so that a lost hand-over is soon repeated.
SILENCE = timedelta(seconds=3 * HEARTBEAT_SECONDS)
# One job may wait at a full worker, so that no slot idles for a round trip. It must be brief and
# urgent, since it can no longer be overtaken, nor move to a worker that becomes free.
BRIEF_SECONDS = 0.5


def hand_over() -> None:
    heard = Worker.objects.filter(
        gone=False, draining=False, last_seen__gt=timezone.now() - SILENCE
    )
    room = {w: w.abilities.slots - w.held for w in heard.annotate(held=Count("jobs"))}
    waiting = QueuedJob.objects.filter(worker=None).order_by("priority", "turn", "seconds", "id")
    while any(free >= 0 for free in room.values()) and (job := waiting.first()):
        may_wait = job.seconds <= BRIEF_SECONDS and job.priority <= Priority.INTERACTIVE
        suited = [w for w in room if w.can_take(job.languages, job.calibration_seconds)]
        # A broken worker always has room, and would use up every try.
        untried = [worker for worker in suited if worker.name != failed_on.get(job.pk)]
        able = [w for w in untried or suited if room[w] > 0 or (room[w] == 0 and may_wait)]
        if able:
            worker = max(able, key=room.__getitem__)
            room[worker] -= 1
            _lease(job, worker)
        elif job.pk in failed_on:
            waiting = waiting.exclude(pk=job.pk)
        elif any(free > 0 for free in room.values()):
            # Jobs with other needs may suit the free workers.
            needs = {"languages": job.languages, "calibration_seconds": job.calibration_seconds}
            waiting = waiting.exclude(**needs)
        else:
            return


def _lease(job: QueuedJob, worker: Worker) -> None:
    unclaimed = QueuedJob.objects.filter(pk=job.pk, attempt=job.attempt, worker=None)
    job.attempt += 1
    failed_on.pop(job.pk, None)
    if unclaimed.update(worker=worker, attempt=job.attempt, lease_until=timezone.now() + SILENCE):
        log.debug("%s: attempt %d goes to %s", job, job.attempt, worker)
        transaction.on_commit(lambda: _send(job, worker), robust=True)


def _send(job: QueuedJob, worker: Worker) -> None:
    assignment = Assignment(job.pk, job.attempt, job.kind, job.payload, token_for(job), job.label)
    _celery().send_task(
        TASK_NAME,
        kwargs=msgspec.structs.asdict(assignment),
        kwargsrepr=job.label,
        queue=queue_name(worker.name),
        # A last resort against a slot that hangs; every program in it has limits of its own.
        time_limit=1800 + 10 * job.seconds,
        ignore_result=True,
    )


@cache
def _celery() -> Any:
    return celery_app(settings.REDIS_URL)
