from datetime import timedelta
from functools import cached_property
from typing import Self

import msgspec
from django.db import models
from django.db.models import Q
from django.utils import timezone

from judge.worker.protocol import LEASE_SECONDS, Abilities

LEASE = timedelta(seconds=LEASE_SECONDS)
# Workers match a speed when their calibration time is within this share of it.
SPEED_TOLERANCE = 0.1


class Priority(models.IntegerChoices):
    """Lower goes first."""

    CONTEST = 10
    # Someone is watching: a practice submission, a trial run, checking a typed test.
    INTERACTIVE = 20
    # Imports, rejudges and final tests.
    BULK = 30
    BASELINE = 40


class WorkerQuerySet(models.QuerySet["Worker"]):
    def live(self) -> Self:
        return self.filter(gone=False, last_seen__gt=timezone.now() - LEASE)


class Worker(models.Model):
    """One run of `arena worker`; a restart makes a new row."""

    name = models.CharField(primary_key=True, max_length=100)
    description = models.JSONField()
    last_seen = models.DateTimeField()
    draining = models.BooleanField(default=False)
    gone = models.BooleanField(default=False)

    objects = WorkerQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def abilities(self) -> Abilities:
        return msgspec.convert(self.description, Abilities)

    def can_take(self, languages: str, calibration_seconds: float) -> bool:
        offered = {language.id for language in self.abilities.languages}
        gap = abs(self.abilities.calibration_seconds - calibration_seconds)
        matches = not calibration_seconds or gap <= SPEED_TOLERANCE * calibration_seconds
        return matches and offered.issuperset(languages.split())


class QueuedJob(models.Model):
    """A job that is waiting, or leased to `worker`. The row goes when the job ends."""

    kind = models.CharField(max_length=100)
    payload = models.TextField()
    # The dotted path of a `Handler`, and what it calls the thing that this job is for.
    handler = models.CharField(max_length=200, blank=True)
    subject = models.CharField(max_length=200, blank=True)
    label = models.CharField(max_length=200)

    priority = models.SmallIntegerField(choices=Priority)
    owner = models.CharField(max_length=100)
    seconds = models.FloatField()
    # The job's place on its priority's clock of fair shares; see `queue.next_turn`.
    turn = models.FloatField()
    languages = models.CharField(max_length=200, blank=True)
    # Zero suits every worker.
    calibration_seconds = models.FloatField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    worker = models.ForeignKey(Worker, models.DO_NOTHING, null=True, related_name="jobs")
    lease_until = models.DateTimeField(null=True)
    attempt = models.PositiveIntegerField(default=0)
    errors = models.PositiveSmallIntegerField(default=0)
    lost_leases = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["priority", "turn", "seconds", "id"],
                condition=Q(worker=None),
                name="waiting_in_order",
            ),
            models.Index(fields=["owner", "priority", "turn"], name="owner_turns"),
            models.Index(fields=["subject", "handler"], name="jobs_of_subject"),
        ]

    def __str__(self) -> str:
        return f"job {self.pk} ({self.label})"


class Notice(models.Model):
    """A message to the coordinator, committed with the change that it tells of."""

    topic = models.CharField(max_length=100)
    payload = models.JSONField()

    def __str__(self) -> str:
        return self.topic
