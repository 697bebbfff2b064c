import secrets
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Exists, ExpressionWrapper, Max, OuterRef, Q, Value
from django.urls import reverse
from django.utils import timezone

from arena.accounts.models import User, Viewer
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem

NO_TIME = timedelta()
HAS_EXTRA_TIME = Q(extra_time__gt=NO_TIME)


def new_invitation_code() -> str:
    return secrets.token_urlsafe(12)


class ContestQuerySet(models.QuerySet["Contest"]):
    def unfinished(self) -> Self:
        """Scheduled or running, if only for one entrant with extra time. Practice is neither."""
        now = timezone.now()
        overdue = ExpressionWrapper(Value(now) - OuterRef("ends_at"), models.DurationField())
        late = Entry.objects.filter(HAS_EXTRA_TIME, contest=OuterRef("pk"), extra_time__gt=overdue)
        return self.filter(Q(ends_at__gt=now) | Exists(late))

    def run_by(self, user: Viewer) -> Self:
        if user.is_superuser:
            return self.all()
        return self.filter(staff=user.pk) if user.is_staff else self.none()

    def visible_to(self, user: Viewer) -> Self:
        if user.is_superuser:
            return self.all()
        visible = Q(visibility=Contest.Visibility.PUBLIC)
        if user.is_authenticated:
            visible |= Q(pk__in=Membership.objects.filter(user=user).values("contest"))
            visible |= Q(pk__in=Contest.objects.run_by(user).values("pk"))
        return self.filter(visible)


class Contest(models.Model):
    class Visibility(models.TextChoices):
        PUBLIC = "public", "Public: anyone can see it"
        INVITATION = "invitation", "By invitation: entrants, and anyone with the link"
        PRIVATE = "private", "Private: only the entrants that you add"

    class SignUp(models.TextChoices):
        OPEN = "open", "Open: people enter themselves"
        APPROVED = "approved", "Approved: staff confirm each entry"
        CLOSED = "closed", "Closed: staff add the entrants"

    title = models.CharField(max_length=200)
    slug = models.SlugField("short name", unique=True, help_text="Part of the contest's address.")
    description = models.TextField(blank=True, help_text="Markdown.")
    is_practice = models.BooleanField(default=False, editable=False)
    format = models.CharField(max_length=40, default="icpc")
    penalty_minutes = models.PositiveSmallIntegerField(
        default=20, help_text="For each rejected try before an accepted one, in the ICPC format."
    )

    starts_at = models.DateTimeField("start", null=True)
    ends_at = models.DateTimeField("end", null=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    window = models.DurationField(
        "personal window",
        null=True,
        blank=True,
        help_text="Each entrant starts when they choose and has this long.",
    )
    freeze = models.DurationField(
        null=True, blank=True, help_text="How long before the end the standings freeze."
    )
    revealed = models.BooleanField(
        default=False, help_text="Shows everyone the results behind the freeze."
    )
    standings_hidden = models.BooleanField(default=False, help_text="Only staff see the standings.")

    visibility = models.CharField(max_length=20, choices=Visibility, default=Visibility.PUBLIC)
    sign_up = models.CharField(max_length=20, choices=SignUp, default=SignUp.OPEN)
    invitation_code = models.CharField(max_length=32, default=new_invitation_code, editable=False)
    team_size = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="The most logins that a team has."
    )
    languages = models.JSONField(default=list, blank=True, help_text="None allows them all.")
    practice_afterwards = models.BooleanField(
        default=True, help_text="Allows unranked submissions and virtual entries after the end."
    )
    staff = models.ManyToManyField(User, blank=True, related_name="staffed_contests")
    worker_calibration_seconds = models.FloatField(
        null=True,
        blank=True,
        help_text="Grades only on workers whose calibration time is close to this.",
    )

    objects = ContestQuerySet.as_manager()

    class Meta:
        ordering = ["-starts_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_practice"], condition=Q(is_practice=True), name="one_practice"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("contests:detail", args=[self.slug])

    def clean(self) -> None:
        if self.duration is None:
            return
        if self.duration <= NO_TIME:
            raise ValidationError("The contest must end after it starts, and have time in it.")
        if self.freeze and not NO_TIME < self.freeze <= self.duration:
            raise ValidationError("The freeze is longer than the contest.")

    @property
    def duration(self) -> timedelta | None:
        """How long one entrant has, before any extra time."""
        if self.starts_at is None or self.ends_at is None:
            return None
        period = self.ends_at - self.starts_at
        return min(self.window, period) if self.window else period

    @cached_property
    def closes_at(self) -> datetime | None:
        """When the last extra time runs out."""
        if self.ends_at is None:
            return None
        longest = self.entries.filter(HAS_EXTRA_TIME).aggregate(longest=Max("extra_time"))
        return self.ends_at + (longest["longest"] or NO_TIME)

    @property
    def has_started(self) -> bool:
        return self.starts_at is None or self.starts_at <= timezone.now()

    @property
    def has_ended(self) -> bool:
        now = timezone.now()
        return bool(
            self.ends_at and self.ends_at <= now and self.closes_at and self.closes_at <= now
        )


class ContestProblem(models.Model):
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="problems")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="contest_problems")
    label = models.CharField(max_length=8, help_text="A, B, C… Problems are listed in this order.")
    weight = models.DecimalField(
        max_digits=9,
        decimal_places=3,
        default=Decimal(1),
        validators=[MinValueValidator(0)],
        help_text="Multiplies the problem's points.",
    )
    wait = models.DurationField(null=True, blank=True, help_text="Between two submissions.")
    submission_cap = models.PositiveIntegerField(null=True, blank=True)
    final_tests = models.BooleanField(
        default=False, help_text="Final tests, run after the end, alone decide the result."
    )

    class Meta:
        verbose_name = "problem"
        ordering = [models.functions.Length("label"), "label"]
        constraints = [
            models.UniqueConstraint(fields=["contest", "problem"], name="problem_once_a_contest"),
            models.UniqueConstraint(fields=["contest", "label"], name="label_once_a_contest"),
        ]

    def __str__(self) -> str:
        return f"{self.label}. {self.problem.title}"

    def get_absolute_url(self) -> str:
        prefix = "" if self.contest.is_practice else f"/contests/{self.contest.slug}"
        return f"{prefix}/problems/{self.problem.slug}/"

    @property
    def manifest(self) -> Manifest:
        """Of the published revision, which every problem that a seat lists has."""
        assert self.problem.current is not None
        return self.problem.current.manifest


class Entry(models.Model):
    """One competitor in one contest: a person, a team, or a row that nobody logs in to."""

    class Kind(models.TextChoices):
        OFFICIAL = "official"
        UNOFFICIAL = "unofficial"
        VIRTUAL = "virtual"
        # Joined after the end to practise, and so in no table.
        PRACTICE = "practice"
        BASELINE = "baseline"
        GHOST = "ghost"

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=100)
    affiliation = models.CharField(max_length=100, blank=True)
    members: "models.ManyToManyField[User, Membership]" = models.ManyToManyField(
        User, through="Membership", related_name="entries"
    )
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.OFFICIAL)
    approved = models.BooleanField(default=True)
    disqualified = models.BooleanField(default=False)
    team_code = models.CharField(max_length=32, default=new_invitation_code, editable=False)
    # When a personal window or a virtual run began.
    started_at = models.DateTimeField(null=True, blank=True)
    extra_time = models.DurationField(default=NO_TIME, validators=[MinValueValidator(NO_TIME)])

    class Meta:
        verbose_name = "entrant"
        indexes = [
            models.Index(
                fields=["contest", "extra_time"], condition=HAS_EXTRA_TIME, name="extra_time"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def starts_at(self) -> datetime | None:
        """When this entrant's clock starts. None in practice, and until they open their window."""
        if self.kind == Entry.Kind.VIRTUAL or self.contest.window:
            return self.started_at
        return self.contest.starts_at

    @property
    def ends_at(self) -> datetime | None:
        start, duration, last = self.starts_at, self.contest.duration, self.contest.ends_at
        if start is None or duration is None or last is None:
            return None
        end = start + duration if self.kind == Entry.Kind.VIRTUAL else min(start + duration, last)
        return end + self.extra_time

    def competes_at(self, moment: datetime) -> bool:
        """Whether a submission at that moment counts in the standings."""
        if self.contest.is_practice or self.kind == Entry.Kind.BASELINE:
            return True
        start, end = self.starts_at, self.ends_at
        return bool(self.kind != Entry.Kind.PRACTICE and start and end and start <= moment < end)


class Membership(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    # Repeats the entry's contest, so that the database can refuse a second entry.
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="+", editable=False)

    class Meta:
        verbose_name = "login"
        constraints = [models.UniqueConstraint(fields=["user", "contest"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.entry}"
