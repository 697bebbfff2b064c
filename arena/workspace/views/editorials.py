from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from arena.catalog import documents, files
from arena.contests.access import Seat, take_seat
from arena.contests.models import ContestProblem
from arena.dispatch.store import site_store


def _studied(
    request: HttpRequest, problem: str, contest: str | None
) -> tuple[Seat, ContestProblem]:
    seat = take_seat(request.user, contest)
    if not seat.may_study:
        raise Http404("Editorials open when the contest ends.")
    return seat, seat.problem(problem)


def editorial(request: HttpRequest, problem: str, contest: str | None = None) -> HttpResponse:
    seat, listed = _studied(request, problem, contest)
    manifest = listed.manifest
    if manifest.editorial is None:
        raise Http404("This problem has no editorial.")
    named = {manifest.reference: "The reference solver"}
    named |= {baseline.submission: baseline.name for baseline in manifest.baselines}
    solutions = [
        (named[solution.name], name, site_store().read(digest).decode(errors="replace"))
        for solution in sorted(manifest.submissions, key=lambda s: s.name != manifest.reference)
        if solution.name in named
        for name, digest in solution.program.files.items()
    ]
    context = {
        "seat": seat,
        "listed": listed,
        "editorial": documents.html(
            manifest.editorial, f"{listed.get_absolute_url()}files/editorial/"
        ),
        "solutions": solutions,
    }
    return render(request, "workspace/editorial.html", context)


def editorial_file(
    request: HttpRequest, problem: str, name: str, contest: str | None = None
) -> HttpResponseBase:
    _, listed = _studied(request, problem, contest)
    return files.serve_document_file(request, listed.manifest.editorial, name)
