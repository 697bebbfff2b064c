from decimal import Decimal
from functools import cached_property
from typing import Any, Self

import msgspec
from django.db import models
from django.db.models import Func, Q
from django.urls import reverse
from django.utils import timezone

from arena.accounts.models import User
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem, Revision
from arena.contests.models import ContestProblem, Entry
from arena.dispatch.models import Priority, QueuedJob
from arena.dispatch.store import site_store
from judge.grading.outcome import in_phase
from judge.jobs.grade import GradeShard
from judge.problem import Program
from judge.results import Outcome, TestResult


class Phase(models.TextChoices):
    PROVISIONAL = "provisional"
    FINAL = "final"


# The field of `Submission` that holds each phase's current judging.
CURRENT: dict[str, str] = {Phase.PROVISIONAL: "judging", Phase.FINAL: "final_judging"}


class _PagedBy(Func):
    """A column of a paged list's filter. With its index, SQLite would sort every match."""

    template = "%(expressions)s"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="+%(expressions)s", **context)


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def with_verdict(self, verdict: str) -> Self:
        judgings = Judging.objects.filter(verdict=verdict).values("pk")
        return self.alias(current=_PagedBy("judging")).filter(current__in=judgings)

    def sent_to(self, **place: object) -> Self:
        """By the contest problem's fields, such as `contest__slug`."""
        places = ContestProblem.objects.filter(**place).values("pk")
        return self.alias(place=_PagedBy("contest_problem")).filter(place__in=places)


class Submission(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="submissions")
    contest_problem = models.ForeignKey(ContestProblem, models.RESTRICT, related_name="submissions")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="submissions")
    created_at = models.DateTimeField(default=timezone.now)
    language = models.CharField(max_length=40)
    file_name = models.CharField(max_length=255)
    entry_point = models.CharField(max_length=200, blank=True)
    # A hash in the site's store. Ghosts have none, and are never graded.
    source = models.CharField(max_length=64, blank=True, db_index=True)
    is_reference = models.BooleanField(default=False)
    # A hash of the client's key, by which a repeated request finds what the first one made.
    request_key = models.CharField(max_length=64, blank=True)

    # The current judgings. The first is current from the start, and so may be unfinished.
    judging = models.OneToOneField("Judging", models.SET_NULL, null=True, related_name="+")
    final_judging = models.OneToOneField("Judging", models.SET_NULL, null=True, related_name="+")

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["entry", "contest_problem", "id"], name="tries"),
            # Counts a contest's submissions with one verdict without reading their rows.
            models.Index(fields=["judging", "contest_problem"], name="counting"),
            models.Index(
                fields=["contest_problem"], condition=Q(is_reference=True), name="references"
            ),
        ]

    def __str__(self) -> str:
        return f"submission {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("workspace:submission", args=[self.pk])

    @property
    def program(self) -> Program:
        return Program({self.file_name: self.source}, self.language, self.entry_point or None)

    @property
    def source_text(self) -> str:
        return site_store().read(self.source).decode(errors="replace") if self.source else ""


class Rejudge(models.Model):
    """New judgings that stay a preview until they are applied, all at once."""

    class State(models.TextChoices):
        PREVIEW = "preview"
        APPLIED = "applied"
        DISCARDED = "discarded"

    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=200, blank=True)
    # A revision on trial, which applying publishes. Without one, each problem's current is used.
    candidate = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="rejudges")
    state = models.CharField(max_length=20, choices=State, default=State.PREVIEW)
    apply_when_done = models.BooleanField(default=False)
    # Why it was not applied by itself after all.
    held_because = models.TextField(blank=True)
    # The newest submission when it began.
    last_submission_id = models.BigIntegerField(default=0)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"rejudge {self.pk}"


class JudgingQuerySet(models.QuerySet["Judging"]):
    def for_grading(self) -> Self:
        """Locked, so that a rejudge is not applied or discarded in the middle of a result."""
        return self.select_related("revision", "submission").select_for_update(of=["self"])

    def cancel(self) -> None:
        """Stops those that are unfinished. What their running jobs still report is ignored."""
        under_way = self.filter(state__in=UNDER_WAY).values_list("pk", flat=True)
        subjects = [str(pk) for pk in under_way]
        jobs = QueuedJob.objects.filter(kind=GradeShard.__name__, worker=None)
        jobs.filter(subject__in=subjects).delete()
        self.filter(state__in=UNFINISHED).update(state=Judging.State.CANCELLED)


class Judging(models.Model):
    """One grading of a submission against one revision's tests."""

    class State(models.TextChoices):
        # For the problem's tests, or for room in the queue.
        WAITING = "waiting"
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="judgings")
    phase = models.CharField(max_length=20, choices=Phase, default=Phase.PROVISIONAL)
    # Fixed when it leaves the waiting state.
    revision = models.ForeignKey(Revision, models.RESTRICT, null=True, related_name="judgings")
    rejudge = models.ForeignKey(
        Rejudge, models.RESTRICT, null=True, related_name="judgings", db_index=False
    )
    # What was current when this one's rejudge was applied.
    replaced = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    reuses_results = models.BooleanField(default=True)
    priority = models.SmallIntegerField(choices=Priority, default=Priority.INTERACTIVE)
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    test_count = models.PositiveIntegerField(default=0)

    # Empty until it is done.
    verdict = models.CharField(max_length=3, blank=True)
    # For lists and sorting; `outcome` has the exact score.
    score = models.FloatField(null=True)
    outcome_json = models.TextField(blank=True)
    compiler_message = models.TextField(blank=True)
    # The most that any test took.
    cpu_seconds = models.FloatField(default=0)
    memory_bytes = models.BigIntegerField(default=0)
    # What all its tests took together.
    wall_seconds = models.FloatField(default=0)

    objects = JudgingQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["state", "priority", "id"], name="judgings_by_state"),
            models.Index(fields=["rejudge", "state"], name="rejudge_progress"),
            models.Index(fields=["verdict", "id"], name="judgings_by_verdict"),
        ]

    def __str__(self) -> str:
        return f"judging {self.pk} of submission {self.submission_id}"

    @property
    def is_current(self) -> bool:
        return self.pk in (self.submission.judging_id, self.submission.final_judging_id)

    @property
    def is_done(self) -> bool:
        return self.state == Judging.State.DONE

    @cached_property
    def manifest(self) -> Manifest:
        """The problem as this judging saw it, with only its phase's tests."""
        assert self.revision is not None
        return in_phase(self.revision.manifest, "final" if self.phase == "final" else "provisional")

    def results(self) -> dict[str, TestResult]:
        """By test id."""
        rows = self.runs.values_list("test_id", "result_json")
        return {test_id: msgspec.json.decode(text, type=TestResult) for test_id, text in rows}

    @property
    def outcome(self) -> Outcome | None:
        return msgspec.json.decode(self.outcome_json, type=Outcome) if self.outcome_json else None

    @property
    def fault(self) -> str:
        """For staff: why it ended as a judge error."""
        return self.outcome.judge_message if self.outcome else ""


UNDER_WAY = (Judging.State.QUEUED, Judging.State.RUNNING)
UNFINISHED = (Judging.State.WAITING, *UNDER_WAY)


class TestRun(models.Model):
    """One test's result in one judging. A skipped test has none."""

    __test__ = False

    judging = models.ForeignKey(Judging, models.CASCADE, related_name="runs", db_index=False)
    test_id = models.CharField(max_length=200)
    # A digest of all that the result depends on; see `judge.grading.reuse`.
    key = models.CharField(max_length=64)
    result_json = models.TextField()
    worker = models.CharField(max_length=100)
    reused = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["judging", "test_id"], name="one_run")]

    def __str__(self) -> str:
        return f"test {self.test_id} in judging {self.judging_id}"

    @classmethod
    def of(
        cls, judging: Judging, result: TestResult, key: str, worker: str = "", reused: bool = False
    ) -> Self:
        return cls(
            judging_id=judging.pk,
            test_id=result.test_id,
            key=key,
            result_json=msgspec.json.encode(result).decode(),
            worker=worker,
            reused=reused,
        )

    @cached_property
    def result(self) -> TestResult:
        return msgspec.json.decode(self.result_json, type=TestResult)


class ReferenceScore(models.Model):
    """What the reference solver got on a test that it passed. It is never computed again."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="reference_scores")
    # A digest of the test's input and arguments.
    key = models.CharField(max_length=64)
    result_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["problem", "key"], name="one_reference")]

    def __str__(self) -> str:
        return f"reference score {self.key}"


class ReferenceTotal(models.Model):
    """What 100 points stand for: the reference's stored scores, totalled over a phase's tests."""

    contest_problem = models.ForeignKey(
        ContestProblem, models.CASCADE, related_name="reference_totals"
    )
    phase = models.CharField(max_length=20, choices=Phase)
    # Text, because SQLite would round a decimal.
    exact = models.CharField(max_length=100)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["contest_problem", "phase"], name="one_total")
        ]

    def __str__(self) -> str:
        return self.exact

    @property
    def total(self) -> Decimal:
        return Decimal(self.exact)


class FinalRound(models.Model):
    """Exists once a problem's final tests have begun. From then on, they alone decide."""

    contest_problem = models.OneToOneField(
        ContestProblem, models.CASCADE, related_name="final_round"
    )
    started_at = models.DateTimeField(default=timezone.now)
    # False when the submissions that count may have changed since they were chosen.
    settled = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"final tests of {self.contest_problem}"
