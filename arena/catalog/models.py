import hashlib
import re
from typing import Self

from django.db import models
from django.db.models import Count, F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from arena.accounts.models import User, Viewer
from arena.catalog import manifests
from arena.catalog.manifests import Manifest

SLUG_LENGTH = 50


def slug_from(name: str) -> str:
    """Polygon names its downloads like "two-sum-12$linux", where 12 is the revision."""
    return slugify(re.sub(r"(-\d+)?\$\w+$", "", name))[:SLUG_LENGTH]


class ProblemQuerySet(models.QuerySet["Problem"]):
    def managed_by(self, user: Viewer) -> Self:
        """Staff manage what they created, and what only their own contests use."""
        if user.is_superuser:
            return self.all()
        if not user.is_staff:
            return self.none()
        staffed = Q(contest_problems__contest__staff=user.pk)
        only_theirs = Problem.objects.alias(
            uses=Count("contest_problems", distinct=True),
            own_uses=Count("contest_problems", distinct=True, filter=staffed),
        ).filter(uses__gt=0, uses=F("own_uses"))
        return self.filter(Q(created_by=user.pk) | Q(pk__in=only_theirs.values("pk")))


class Problem(models.Model):
    slug = models.SlugField("short name", unique=True)
    title = models.CharField(max_length=200)
    # None until it is first published. While its tests are being generated it is not ready.
    current = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    # The latest unpublished edit. Each edit makes a new revision.
    draft = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # For a built-in problem: the manifest that it was installed from, and the newest shipped.
    shipped_hash = models.CharField(max_length=64, blank=True)
    offered_hash = models.CharField(max_length=64, blank=True)
    # Whether a person has published changes, which an upgrade must then leave alone.
    edited = models.BooleanField(default=False)

    objects = ProblemQuerySet.as_manager()

    class Meta:
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    @property
    def is_builtin(self) -> bool:
        """Its solutions are public."""
        return bool(self.shipped_hash)

    @property
    def is_ready(self) -> bool:
        return self.current is not None and self.current.is_ready

    @property
    def is_in_a_contest(self) -> bool:
        return Problem.objects.filter(pk=self.pk, contest_problems__isnull=False).exists()

    @property
    def is_untouched(self) -> bool:
        """Whether an upgrade may replace it unasked: nobody's edits or contest depend on it."""
        ranked = Problem.objects.filter(pk=self.pk, contest_problems__contest__is_practice=False)
        return not (self.edited or self.draft_id or ranked.exists())

    @property
    def latest(self) -> "Revision":
        """What the admin shows and edits."""
        revision = self.draft or self.current
        assert revision is not None
        return revision

    @property
    def admin_url(self) -> str:
        return reverse("admin:catalog_problem_change", args=[self.pk])


class Revision(models.Model):
    """One state of a problem. Its manifest never changes."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="revisions")
    manifest_hash = models.CharField(max_length=64)
    # Whether submissions can be graded against it: it has its tests and its time limit.
    is_ready = models.BooleanField()
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    published_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.problem}, revision {self.pk}"

    @property
    def manifest(self) -> Manifest:
        return manifests.load(self.manifest_hash)


class FinalSet(models.Model):
    """One contest's final tests. The seeds are fixed long before the tests are generated."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="final_sets")
    scope = models.CharField(max_length=100)
    # Each a `PlannedTest`.
    plan = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["problem", "scope"], name="one_final_set")]

    def __str__(self) -> str:
        return f"final tests of {self.problem}"

    @property
    def seeds_text(self) -> str:
        """To be published after the contest."""
        return "".join(f"{planned['seed']}\n" for planned in self.plan)

    @property
    def seeds_hash(self) -> str:
        """To be published before it."""
        return hashlib.sha256(self.seeds_text.encode()).hexdigest()


class Preparation(models.Model):
    """Background work on a manifest, in stages. Nothing else changes until the last has ended."""

    class Purpose(models.TextChoices):
        IMPORT = "import", "Import"
        GENERATE = "generate", "Test generation"
        UPGRADE = "upgrade", "Upgrade"
        CHECK = "check", "Check"
        FINAL = "final", "Final test generation"

    class Stage(models.TextChoices):
        READING = "reading", "Reading the package"
        GENERATING = "generating", "Generating tests"
        VALIDATING = "validating", "Validating tests"
        RUNNING = "running", "Running the jury's solutions"
        REPORTING = "reporting", "Writing the report"
        DONE = "done", "Done"
        FAILED = "failed", "Failed"

    purpose = models.CharField(max_length=20, choices=Purpose)
    # None while a new problem is being imported.
    problem = models.ForeignKey(Problem, models.CASCADE, null=True, related_name="preparations")
    slug = models.SlugField()
    # The import of the zip that held this problem among others.
    whole = models.ForeignKey("self", models.SET_NULL, null=True, related_name="parts")
    final_set = models.ForeignKey(FinalSet, models.CASCADE, null=True, related_name="preparations")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    stage = models.CharField(max_length=20, choices=Stage)
    # The steps of the present stage.
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    found_faults = models.BooleanField(default=False)
    # Files in the site's store: the manifest so far, and what reading and verifying found.
    manifest_hash = models.CharField(max_length=64, blank=True)
    package_report_hash = models.CharField(max_length=64, blank=True)
    verification_hash = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} of {self.slug}"

    def get_absolute_url(self) -> str:
        return reverse("admin:catalog_problem_preparation", args=[self.pk])

    @property
    def manifest(self) -> Manifest:
        return manifests.load(self.manifest_hash)

    @property
    def is_running(self) -> bool:
        return self.stage not in FINISHED


FINISHED = (Preparation.Stage.DONE, Preparation.Stage.FAILED)


class StepResult(models.Model):
    """What one job of a preparation returned, kept until the preparation ends."""

    preparation = models.ForeignKey(Preparation, models.CASCADE, related_name="results")
    stage = models.CharField(max_length=20, choices=Preparation.Stage)
    result_json = models.TextField()

    def __str__(self) -> str:
        return f"a step of {self.preparation}"
