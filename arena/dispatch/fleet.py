"""What the workers offer, and how busy they are."""

import time
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q, Sum

from arena.dispatch.models import Priority, QueuedJob, Worker
from judge.worker.protocol import OfferedLanguage

PROBE_PATIENCE_SECONDS = 15


def offered_languages() -> dict[str, OfferedLanguage]:
    """By id. While no worker is fully up, those of recent workers, so that submitting goes on."""
    workers = list(Worker.objects.live())
    if all(worker.abilities.probing for worker in workers):
        workers += Worker.objects.order_by("-last_seen")[:20]
    offered: dict[str, OfferedLanguage] = {}
    for worker in workers:
        for language in worker.abilities.languages:
            offered.setdefault(language.id, language)
    return offered


def await_language(language: str) -> None:
    """For a few seconds after a site's first start, no worker has got to that language yet."""
    deadline = time.monotonic() + PROBE_PATIENCE_SECONDS
    while language not in offered_languages() and time.monotonic() < deadline:
        if not all(worker.abilities.probing for worker in Worker.objects.live()):
            return
        time.sleep(0.1)


def slot_count(calibration_seconds: float | None = None) -> int:
    workers = Worker.objects.live().filter(draining=False)
    return sum(w.abilities.slots for w in workers if w.can_take("", calibration_seconds or 0))


@dataclass(frozen=True)
class Backlog:
    priority: Priority
    waiting: int
    running: int
    seconds: float
    oldest: datetime


def backlog() -> list[Backlog]:
    rows = QueuedJob.objects.values_list("priority").annotate(
        waiting=Count("id", filter=Q(worker=None)),
        running=Count("worker"),
        work=Sum("seconds"),
        oldest=Min("created_at"),
    )
    return [Backlog(Priority(row[0]), *row[1:]) for row in rows.order_by("priority")]


def stranded_jobs() -> int:
    """How many jobs wait for a language or a speed that no live worker has."""
    workers = list(Worker.objects.live())
    needs = QueuedJob.objects.values_list("languages", "calibration_seconds").annotate(Count("id"))
    return sum(
        count
        for languages, speed, count in needs
        if not any(worker.can_take(languages, speed) for worker in workers)
    )
