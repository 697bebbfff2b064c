"""What the jury watches during a round."""

from dataclasses import dataclass
from datetime import datetime
from statistics import median
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet

from arena.accounts.models import Viewer
from arena.clarifications.models import Clarification
from arena.contests.models import Contest
from arena.dispatch import fleet
from arena.dispatch.models import Worker
from arena.submissions.models import UNFINISHED, Judging, Phase, Submission

RECENT_SUBMISSIONS = 100
MOST_ROWS = 20
IS_CURRENT = Q(submission__judging=F("pk")) | Q(submission__final_judging=F("pk"))


@dataclass(frozen=True)
class Waits:
    """Seconds from submitting to the verdict."""

    count: int
    typical: float
    longest: float


@dataclass(frozen=True)
class Dashboard:
    backlog: list[fleet.Backlog]
    stranded_jobs: int
    workers: list[Worker]
    pending: int
    oldest_pending: datetime | None
    waits: Waits | None
    judge_errors: list[Judging]
    questions: list[Clarification]


def dashboard_for(user: Viewer) -> Dashboard:
    """The queue and the workers are the whole site's; the rest is of this person's contests."""
    contests = Contest.objects.run_by(user).values("pk")
    pending = Judging.objects.filter(
        state__in=UNFINISHED,
        rejudge=None,
        phase=Phase.PROVISIONAL,
        submission__author__isnull=False,
    )
    totals = _of(contests, pending).aggregate(count=Count("pk"), oldest=Min("created_at"))
    errors = _of(contests, Judging.objects.filter(IS_CURRENT, verdict="JE")).select_related(
        "submission__entry", "submission__contest_problem__problem"
    )
    questions = Clarification.objects.filter(contest__in=contests, answered_at=None)
    return Dashboard(
        backlog=fleet.backlog(),
        stranded_jobs=fleet.stranded_jobs(),
        workers=list(Worker.objects.live().annotate(running=Count("jobs"))),
        pending=totals["count"],
        oldest_pending=totals["oldest"],
        waits=_recent_waits(),
        judge_errors=list(errors.order_by("-pk")[:MOST_ROWS]),
        questions=list(questions.select_related("contest", "asker").order_by("pk")[:MOST_ROWS]),
    )


def _of(contests: QuerySet[Contest, Any], judgings: QuerySet[Judging]) -> QuerySet[Judging]:
    """Few judgings are pending or in error, so the search starts from them."""
    return judgings.alias(contest=F("submission__contest_problem__contest") + 0).filter(
        contest__in=contests
    )


def _recent_waits() -> Waits | None:
    newest = Submission.objects.order_by("-pk")[:RECENT_SUBMISSIONS]
    rows = newest.values_list("created_at", "judging__finished_at", "author", "judging__rejudge")
    seconds = [
        (finished - created).total_seconds()
        for created, finished, author, rejudge in rows
        if finished and author and not rejudge
    ]
    return Waits(len(seconds), median(seconds), max(seconds)) if seconds else None
