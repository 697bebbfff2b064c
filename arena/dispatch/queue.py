"""Putting jobs in the queue, from any process.

Within a priority, owners take turns by start-time fair queueing: a job's `turn` is when its
owner's earlier jobs would end if each owner had a worker to themselves. A newcomer's turn is now,
so nobody's backlog delays anybody else by more than one job.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db.models import Max, QuerySet

from arena.dispatch.handlers import Handler, path_of
from arena.dispatch.models import Priority, QueuedJob
from arena.dispatch.signals import in_coordinator
from arena.dispatch.wakeups import wake_coordinator
from judge.jobs.base import Job


def enqueue(
    job: Job[Any, Any],
    handler: type[Handler[Any]],
    *,
    subject: object,
    priority: Priority,
    owner: str,
    seconds: float = 1,
) -> int:
    """Queue a job as part of the caller's transaction. `seconds` is how long it should take."""
    (pk,) = enqueue_all([(job, seconds)], handler, subject=subject, priority=priority, owner=owner)
    return pk


def enqueue_all(
    timed_jobs: Sequence[tuple[Job[Any, Any], float]],
    handler: type[Handler[Any]],
    *,
    subject: object,
    priority: Priority,
    owner: str,
    label: str = "",
    calibration_seconds: float | None = None,
) -> list[int]:
    """`label` names the jobs in logs; a calibration time keeps them to workers of that speed."""
    turn = next_turn(priority, owner)
    rows = []
    for job, seconds in timed_jobs:
        kind = type(job).__name__
        rows.append(
            QueuedJob(
                kind=kind,
                payload=msgspec.json.encode(job).decode(),
                handler=path_of(handler),
                subject=str(subject),
                label=(label or f"{kind} {subject}")[:200],
                priority=priority,
                owner=owner,
                seconds=seconds,
                turn=turn,
                languages=" ".join(sorted(job.languages())),
                calibration_seconds=calibration_seconds or 0,
            )
        )
        turn += seconds
    QueuedJob.objects.bulk_create(rows)
    if not in_coordinator.get():
        wake_coordinator()
    return [row.pk for row in rows]


def next_turn(priority: Priority, owner: str) -> float:
    peers = QueuedJob.objects.filter(priority=priority)
    now = peers.filter(worker__gt="").aggregate(latest=Max("turn"))["latest"]
    if now is None:
        now = peers.filter(worker=None).order_by("turn").values_list("turn", flat=True).first()
    last = peers.filter(owner=owner).order_by("-turn").values_list("turn", "seconds").first()
    return float(max(now or 0, sum(last or ())))


def jobs_of(handler: type[Handler[Any]], subject: object) -> QuerySet[QueuedJob]:
    """Unfinished jobs. Deleting one cancels it: whatever its worker still says is dropped."""
    return QueuedJob.objects.filter(handler=path_of(handler), subject=str(subject))


def promote(jobs: QuerySet[QueuedJob], priority: Priority) -> None:
    """Move waiting jobs up to a more urgent priority, where their owners take turns as usual."""
    rows = list(jobs.filter(worker=None, priority__gt=priority).defer("payload").order_by("id"))
    turns = {owner: next_turn(priority, owner) for owner in {row.owner for row in rows}}
    for row in rows:
        row.priority, row.turn = priority, turns[row.owner]
        turns[row.owner] += row.seconds
    QueuedJob.objects.bulk_update(rows, ["priority", "turn"])
