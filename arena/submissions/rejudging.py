"""Rejudging: new judgings are made beside the current ones, previewed, then applied or discarded.

Select with an ordinary queryset, by submission, problem, language or `judging__verdict`.
"""

import logging

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from arena.accounts import audit
from arena.accounts.models import User
from arena.catalog import revisions
from arena.catalog.models import Problem, Revision
from arena.catalog.revisions import Refused
from arena.contests.models import Contest, ContestProblem
from arena.dispatch.election import between_batches
from arena.dispatch.models import Priority
from arena.dispatch.wakeups import wake_coordinator
from arena.submissions import live, reference
from arena.submissions.models import CURRENT, UNFINISHED, FinalRound, Judging, Rejudge, Submission
from arena.submissions.signals import results_changed

log = logging.getLogger(__name__)

# A rejudge this small is being waited for, and is too small to crowd anyone out.
FEW = 5
# Pages are open on recent submissions; older ones show the new result when they are next loaded.
MOST_PAGES_TOLD = 1000


def affected_by(problem: Problem) -> QuerySet[Submission]:
    """What a change to a problem should rejudge. The results of an ended contest stand."""
    places = problem.contest_problems
    live_places = places.filter(contest__in=Contest.objects.unfinished())
    live_places |= places.filter(contest__is_practice=True)
    return Submission.objects.filter(contest_problem__in=live_places.values("pk"))


@transaction.atomic
def start(
    submissions: QuerySet[Submission],
    actor: User | None,
    *,
    candidate: Revision | None = None,
    reason: str = "",
    apply_when_done: bool = False,
    rerun: bool = False,
) -> Rejudge:
    """Only tests that have changed are run, unless `rerun` asks for all. Raises `Refused`."""
    last_submission_id = Submission.objects.values_list("pk", flat=True).last() or 0
    chosen = submissions.exclude(source="")
    if candidate:
        if refusal := revisions.why_not_publishable(candidate):
            raise Refused(refusal)
        chosen = chosen.filter(contest_problem__problem=candidate.problem_id)
    rows = list(chosen.order_by("-is_reference", "id").values_list("pk", "final_judging"))
    if not rows and not candidate:
        raise Refused("No submission matches, so there is nothing to rejudge.")
    rejudge = Rejudge.objects.create(
        created_by=actor,
        candidate=candidate,
        reason=reason[:200],
        apply_when_done=apply_when_done,
        last_submission_id=last_submission_id,
    )
    priority = Priority.INTERACTIVE if len(rows) <= FEW else Priority.BULK
    Judging.objects.bulk_create(
        Judging(
            submission_id=pk,
            rejudge=rejudge,
            phase=phase,
            priority=priority,
            reuses_results=not rerun,
        )
        for pk, final in rows
        for phase in list(CURRENT)[: 2 if final else 1]
    )
    audit.record(actor, rejudge, f"Started a rejudge of {len(rows)} submissions. {reason}".strip())
    wake_coordinator()
    return rejudge


@transaction.atomic
def apply(rejudge: Rejudge, actor: User | None) -> None:
    """Publish its candidate, and make all its judgings current at once. Raises `Refused`."""
    _close(rejudge, Rejudge.State.APPLIED)
    if rejudge.judgings.filter(state__in=UNFINISHED).exists():
        raise Refused("The rejudge has not finished yet.")
    if rejudge.candidate:
        revisions.publish(rejudge.candidate, actor)

    for phase, field in CURRENT.items():
        # A result that has come from a later rejudge stays.
        newer = rejudge.judgings.filter(phase=phase, pk__gt=F(f"submission__{field}"))
        ours = rejudge.judgings.filter(phase=phase, submission=OuterRef("pk"))
        current = Submission.objects.filter(pk=OuterRef("submission"))
        newer.update(replaced=Subquery(current.values(field)))
        taking_over = rejudge.judgings.filter(phase=phase).exclude(replaced=None)
        Judging.objects.filter(pk__in=taking_over.values("replaced")).cancel()
        Submission.objects.filter(pk__in=taking_over.values("submission")).update(
            **{field: Subquery(ours.values("pk"))}
        )
    _announce(rejudge)
    audit.record(actor, rejudge, "Applied the rejudge.")
    if rejudge.candidate:
        _catch_up(rejudge, rejudge.candidate, actor)


@transaction.atomic
def discard(rejudge: Rejudge, actor: User | None) -> None:
    _close(rejudge, Rejudge.State.DISCARDED)
    rejudge.judgings.cancel()
    audit.record(actor, rejudge, "Discarded the rejudge.")


def apply_finished(**_: object) -> None:
    """One that would bring in judge errors is left as a preview, for staff to look at."""
    for rejudge in Rejudge.objects.filter(state=Rejudge.State.PREVIEW, apply_when_done=True):
        if rejudge.judgings.filter(state__in=UNFINISHED).exists():
            continue
        try:
            if rejudge.judgings.filter(verdict="JE").exclude(submission__judging__verdict="JE"):
                raise Refused("It ended with judge errors.")
            apply(rejudge, rejudge.created_by)
        except Refused as refusal:
            log.warning("%s was not applied: %s", rejudge, refusal)
            Rejudge.objects.filter(pk=rejudge.pk).update(
                apply_when_done=False, held_because=str(refusal)
            )


@transaction.atomic
def reset_reference_scores(problem: Problem, actor: User) -> None:
    """For when scoring itself has been corrected: the next rejudge runs the reference again."""
    problem.reference_scores.all().delete()
    audit.record(actor, problem, "Reset the reference solver's stored scores.")


def _close(rejudge: Rejudge, state: Rejudge.State) -> None:
    # Or a judging could start on the old revision, unseen, while the new one is published.
    between_batches()
    is_open = Rejudge.objects.filter(pk=rejudge.pk, state=Rejudge.State.PREVIEW)
    closed = is_open.update(state=state, closed_at=timezone.now())
    if not closed:
        rejudge.refresh_from_db()
        raise Refused(f"This rejudge has already been {rejudge.state}.")
    transaction.on_commit(rejudge.refresh_from_db)


def _announce(rejudge: Rejudge) -> None:
    applied = rejudge.judgings.exclude(replaced=None)
    for judging in applied.filter(submission__is_reference=True):
        reference.update_total(judging)
    places = ContestProblem.objects.filter(pk__in=applied.values("submission__contest_problem"))
    FinalRound.objects.filter(contest_problem__in=places).update(settled=False)
    ids = sorted(set(applied.values_list("submission", flat=True)))
    results_changed.send(Submission, submission_ids=ids)
    for judging in applied.select_related("submission").order_by("-submission")[:MOST_PAGES_TOLD]:
        live.publish_state(judging)


def _catch_up(rejudge: Rejudge, candidate: Revision, actor: User | None) -> None:
    """Submissions that came during the preview were graded against the old revision."""
    covered = rejudge.judgings.values("submission__contest_problem")
    places = Submission.objects.filter(contest_problem__in=covered) | affected_by(candidate.problem)
    late = places.filter(pk__gt=rejudge.last_submission_id, judging__revision__isnull=False)
    late = late.exclude(judging__revision=candidate)
    late = late.exclude(pk__in=rejudge.judgings.values("submission"))
    if late.exists():
        start(late, actor, reason=f"Submitted during {rejudge}.", apply_when_done=True)
