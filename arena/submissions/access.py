"""Who may see a submission: its entry's members while they see the problem, and staff."""

from django.db.models import Q
from django.shortcuts import get_object_or_404

from arena.accounts.models import Viewer
from arena.contests.access import Seat, reserved_problem_ids
from arena.contests.models import Contest, Entry
from arena.submissions.models import Submission, SubmissionQuerySet


def visible_submissions(user: Viewer) -> SubmissionQuerySet:
    if user.is_superuser:
        return Submission.objects.all()
    if not user.is_authenticated:
        return Submission.objects.none()
    own = Q(entry__in=Entry.objects.filter(memberships__user=user).values("pk"))
    # A problem that a contest is using is closed everywhere else, old sources included.
    if reserved := reserved_problem_ids():
        inside = Q(contest_problem__contest__in=Contest.objects.unfinished().values("pk"))
        own &= inside | ~Q(contest_problem__problem__in=reserved)
    if user.is_staff:
        own |= Q(contest_problem__contest__in=Contest.objects.run_by(user).values("pk"))
    return Submission.objects.filter(own)


def open_submission(user: Viewer, pk: int) -> tuple[Submission, Seat]:
    """Fetch and authorise together. Show secrets only if the seat is staff."""
    visible = visible_submissions(user).select_related(
        "entry", "judging", "final_judging", "contest_problem__contest", "contest_problem__problem"
    )
    submission = get_object_or_404(visible, pk=pk)
    return submission, Seat(user, submission.contest_problem.contest)
