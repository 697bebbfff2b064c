"""A problem's page: its statement beside the editor."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from arena.catalog import documents, files
from arena.contests.access import Seat, take_seat
from arena.contests.models import ContestProblem
from arena.dispatch.store import site_store
from arena.submissions.access import visible_submissions
from arena.submissions.models import Submission
from arena.submissions.refusal import Refused
from arena.submissions.submitting import allowed_languages, submit
from arena.workspace.forms import SourceForm, first_error
from arena.workspace.samples import shown_samples

RECENT_SUBMISSIONS = 5


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "workspace/problems.html", {"seat": take_seat(request.user)})


def statement(request: HttpRequest, problem: str, contest: str | None = None) -> HttpResponse:
    seat = take_seat(request.user, contest)
    listed = seat.problem(problem)
    error = None
    if request.method == "POST":
        form = SourceForm(request.POST, request.FILES)
        try:
            return redirect(_submit(seat, listed, form))
        except Refused as refusal:
            error = str(refusal)
    document = documents.statement_in(listed.manifest, request.GET.get("lang"))
    files_url = f"{listed.get_absolute_url()}files/statement/{document and document.language}/"
    context = {
        "seat": seat,
        "listed": listed,
        **_editor_context(request, seat, listed),
        "statement": document and documents.html(document, files_url),
        "samples": shown_samples(listed.manifest),
        "error": error,
    }
    return render(request, "workspace/problem.html", context, status=400 if error else 200)


def _submit(seat: Seat, listed: ContestProblem, form: SourceForm) -> Submission:
    if not form.is_valid():
        raise Refused(first_error(form))
    source, file_name = form.source_and_name()
    return submit(
        seat,
        listed,
        language=form.cleaned_data["language"],
        source=source,
        file_name=file_name,
        request_key=form.cleaned_data["request_key"],
    )


def _editor_context(request: HttpRequest, seat: Seat, listed: ContestProblem) -> dict[str, Any]:
    languages = allowed_languages(listed)
    starters = {
        name: site_store().read(digest).decode(errors="replace")
        for name, digest in listed.manifest.starter_code.items()
    }
    language, source = request.POST.get("language", "python3"), request.POST.get("source")
    if (earlier := request.GET.get("from", "")).isdecimal() and source is None:
        submission = get_object_or_404(visible_submissions(request.user), pk=earlier[:18])
        language, source = submission.language, submission.source_text
    recent = seat.entry.submissions.filter(contest_problem=listed) if seat.entry else None
    return {
        "languages": languages.values(),
        "language": language,
        "source": starters.get(language, "") if source is None else source,
        "request_key": secrets.token_hex(8),
        "recent": recent is not None
        and recent.select_related("judging").order_by("-id")[:RECENT_SUBMISSIONS],
        "editor_setup": {
            "user": request.user.pk,
            "problem": listed.pk,
            "filled": source is not None,
            "starters": starters,
            "extensions": {name: offered.extensions for name, offered in languages.items()},
            "nonce": str(request.csp_nonce),  # type: ignore[attr-defined]
        },
    }


def statement_file(
    request: HttpRequest, problem: str, language: str, name: str, contest: str | None = None
) -> HttpResponseBase:
    manifest = take_seat(request.user, contest).problem(problem).manifest
    return files.serve_document_file(request, documents.statement_in(manifest, language), name)
