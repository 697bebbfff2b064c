from datetime import timedelta

from django.db import models
from django.utils import timezone

from arena.contests.models import Contest, ContestProblem
from arena.submissions.models import Submission

# A run that has been silent for this long died with its machine.
PATIENCE = timedelta(minutes=3)


class Report(models.Model):
    """A contest's latest. Its pairs stay until a new run has finished."""

    contest = models.OneToOneField(Contest, models.CASCADE, related_name="similarity_report")
    made_at = models.DateTimeField(null=True)
    compared = models.PositiveIntegerField(default=0)
    # The ids of submissions that took too long to read.
    skipped = models.JSONField(default=list)

    # Of a run under way, or one that failed.
    alive_at = models.DateTimeField(null=True)
    read = models.PositiveIntegerField(default=0)
    to_read = models.PositiveIntegerField(default=0)
    failed = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"similarity report of {self.contest}"

    @property
    def is_running(self) -> bool:
        return self.alive_at is not None and timezone.now() - self.alive_at < PATIENCE

    @property
    def was_cut_short(self) -> bool:
        return not self.is_running and (self.failed or self.alive_at is not None)


class Pair(models.Model):
    """A submission, and an earlier one or a jury's solution that it resembles."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="pairs")
    problem = models.ForeignKey(ContestProblem, models.CASCADE, related_name="+")
    first = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")
    # In place of `first`: a path under the package's `submissions/`, and the file's hash.
    jury_name = models.CharField(max_length=500, blank=True)
    jury_source = models.CharField(max_length=64, blank=True)
    second = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    strength = models.FloatField()
    shared = models.PositiveIntegerField()
    # How much of each is in the other.
    first_percent = models.PositiveSmallIntegerField()
    second_percent = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()
        ordering = ["-strength", "id"]

    def __str__(self) -> str:
        return f"{self.first or self.jury_name} and {self.second}"
