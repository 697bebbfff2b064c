"""Unscored runs. Each view answers with a piece of a page, refusals included."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from arena.contests.access import Seat, take_seat
from arena.contests.models import ContestProblem
from arena.dispatch.waiting import JobFailed
from arena.submissions.access import open_submission
from arena.submissions.refusal import Refused
from arena.submissions.submitting import program_for
from arena.web.rates import TooOften
from arena.workspace import trying
from arena.workspace.forms import TrialForm, first_error
from judge.problem import Problem


@require_POST
@login_required
def try_source(request: HttpRequest, problem: str, contest: str | None = None) -> HttpResponse:
    seat = take_seat(request.user, contest)
    listed = seat.problem(problem)
    form = TrialForm(request.POST, request.FILES)
    return _answer(request, seat, listed.manifest, lambda: _try(seat, listed, form))


def _try(seat: Seat, listed: ContestProblem, form: TrialForm) -> trying.Shown:
    if refusal := seat.submit_refusal:
        raise Refused(refusal)
    if not form.is_valid():
        raise Refused(first_error(form))
    fields, manifest = form.cleaned_data, listed.manifest
    program = program_for(listed, fields["language"], *form.source_and_name())
    if fields["on"] == "input":
        return trying.on_input(seat, manifest, program, form.own_input())
    if fields["on"] == "seed" and manifest.public_inputs:
        return trying.on_seed(seat, manifest, program, fields["seed"])
    if not manifest.samples:
        raise Refused("This problem has no samples. Run it on an input of your own.")
    return trying.on_tests(seat, manifest, program, manifest.samples)


@require_POST
@login_required
def find_bug(request: HttpRequest, pk: int) -> HttpResponse:
    submission, seat = open_submission(request.user, pk)
    manifest = submission.contest_problem.manifest
    if not trying.can_find_bugs(seat, manifest):
        raise Http404("The bug search is not open for this problem.")
    return _answer(
        request,
        seat,
        manifest,
        lambda: trying.find_bug(seat, manifest, submission.program),
        editor_url=f"{submission.contest_problem.get_absolute_url()}?from={submission.pk}",
    )


@require_POST
@login_required
def inspect_test(request: HttpRequest, pk: int, judging: int) -> HttpResponse:
    """Staff rerun any one test to see its whole output and its picture."""
    submission, seat = open_submission(request.user, pk)
    manifest = get_object_or_404(submission.judgings.exclude(revision=None), pk=judging).manifest
    chosen = request.POST.get("number")
    tests = tuple(test for number, test in enumerate(manifest.tests, 1) if str(number) == chosen)
    if not seat.is_staff or not tests:
        raise Http404
    return _answer(
        request, seat, manifest, lambda: trying.on_tests(seat, manifest, submission.program, tests)
    )


def _answer(
    request: HttpRequest,
    seat: Seat,
    manifest: Problem,
    run: Callable[[], trying.Shown],
    editor_url: str = "",
) -> HttpResponse:
    try:
        context = {"shown": run(), "seat": seat, "manifest": manifest, "editor_url": editor_url}
    except (Refused, TooOften, JobFailed) as refusal:
        context = {"error": str(refusal)}
    return render(request, "workspace/trial.html", context)
