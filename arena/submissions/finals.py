"""Final tests: run once a contest has ended, on the submissions that count, and alone deciding."""

import logging
from collections.abc import Callable, Iterable

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arena.catalog import final_tests
from arena.catalog.models import FinalSet
from arena.contests.models import Contest, ContestProblem, Entry
from arena.dispatch.models import Priority
from arena.submissions.models import UNFINISHED, FinalRound, Judging, Phase, Submission
from arena.submissions.signals import results_changed

log = logging.getLogger(__name__)

# The ids of the submissions that count, which is for the contest's format to say.
Finalists = Callable[[ContestProblem], Iterable[int]]


def final_set_of(place: ContestProblem) -> FinalSet:
    """Show its `seeds_hash` from the start, and its `seeds_text` only after the end."""
    return final_tests.draw(place.problem, scope=f"contest:{place.contest_id}")


def follow_contests(finalists: Finalists) -> None:
    unfinished = Contest.objects.unfinished()
    reopened = Q(contest_problem__contest__in=unfinished) | Q(contest_problem__final_tests=False)
    for final_round in FinalRound.objects.filter(reopened):
        _call_off(final_round)
    due = ContestProblem.objects.filter(final_tests=True, contest__ends_at__lte=timezone.now())
    for place in due.exclude(contest__in=unfinished).exclude(final_round__settled=True):
        entrants = place.submissions.exclude(entry__kind=Entry.Kind.BASELINE)
        # Which submission counts can depend on whether the last one compiles.
        if not entrants.filter(judging__state__in=UNFINISHED).exists():
            _begin(place, finalists)


@transaction.atomic
def _begin(place: ContestProblem, finalists: Finalists) -> None:
    FinalRound.objects.update_or_create(contest_problem=place, defaults={"settled": True})
    chosen = Q(pk__in=list(finalists(place))) | Q(entry__kind=Entry.Kind.BASELINE)
    fresh = place.submissions.filter(chosen, final_judging=None).exclude(source="")
    submissions = list(fresh.select_related("entry").order_by("-is_reference", "id"))
    judgings = Judging.objects.bulk_create(
        Judging(submission=submission, phase=Phase.FINAL, priority=_priority(submission))
        for submission in submissions
    )
    for submission, judging in zip(submissions, judgings, strict=True):
        submission.final_judging = judging
    Submission.objects.bulk_update(submissions, ["final_judging"], batch_size=200)
    results_changed.send(Submission, submission_ids=[s.pk for s in submissions])
    log.info("Final tests of %s: %d submissions to grade", place, len(submissions))


def _priority(submission: Submission) -> Priority:
    """Points wait for the reference, but nothing waits for the other baselines."""
    is_rung = submission.entry.kind == Entry.Kind.BASELINE and not submission.is_reference
    return Priority.BASELINE if is_rung else Priority.BULK


@transaction.atomic
def _call_off(final_round: FinalRound) -> None:
    """The contest has been given more time, or no longer has final tests."""
    place = final_round.contest_problem
    finalists = place.submissions.exclude(final_judging=None)
    ids = list(finalists.values_list("pk", flat=True))
    Judging.objects.filter(submission__contest_problem=place, phase=Phase.FINAL).cancel()
    finalists.update(final_judging=None)
    final_round.delete()
    results_changed.send(Submission, submission_ids=ids)
