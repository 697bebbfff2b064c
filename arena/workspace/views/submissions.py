from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.contests.access import Seat, take_seat
from arena.contests.models import Entry
from arena.submissions.access import open_submission, visible_submissions
from arena.submissions.models import Submission
from arena.web.paging import page_of
from arena.workspace import trying
from arena.workspace.comparing import rivals_of
from arena.workspace.progress import Progress


@login_required
def index(request: HttpRequest, contest: str | None = None) -> HttpResponse:
    seat = take_seat(request.user, contest) if contest else None
    entries = Entry.objects.filter(memberships__user=request.user.pk)
    own = visible_submissions(request.user).filter(entry__in=entries.values("pk"))
    if seat:
        own = own.filter(contest_problem__contest=seat.contest)
    own = own.select_related("judging", "contest_problem__problem", "contest_problem__contest")
    context = {"seat": seat, "page": page_of(request, own.order_by("-id"))}
    return render(request, "workspace/submissions.html", context)


@login_required
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    submission, seat = open_submission(request.user, pk)
    return render(request, "workspace/submission.html", _context(submission, seat))


@login_required
def results(request: HttpRequest, pk: int) -> HttpResponse:
    submission, seat = open_submission(request.user, pk)
    return render(request, "workspace/results.html", _context(submission, seat))


def _context(submission: Submission, seat: Seat) -> dict[str, Any]:
    manifest = submission.contest_problem.manifest
    judgings = filter(None, (submission.final_judging, submission.judging))
    return {
        "seat": seat,
        "submission": submission,
        "manifest": manifest,
        "phases": [Progress(judging, seat.is_staff) for judging in judgings],
        "can_find_bugs": trying.can_find_bugs(seat, manifest),
        "rivals": rivals_of(submission, seat),
    }
