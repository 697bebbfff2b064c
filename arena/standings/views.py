import gzip
import tempfile

import msgspec
from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from arena.accounts.models import User
from arena.contests.access import Seat, take_seat
from arena.standings import reveal
from arena.standings.exports import EXPORTS
from arena.standings.results import results_for
from arena.standings.scope import Audience, is_replay, scope_for, seconds_until_freeze
from arena.standings.snapshots import gzipped_snapshot
from arena.standings.sources import write_sources
from arena.standings.tables import check_access
from arena.submissions.finals import final_set_of
from arena.web.rates import Rate, TooOften, client_address

EXPORT_RATE = Rate("exports", count=30, seconds=60)


class ExportForm(forms.Form):
    top = forms.IntegerField(min_value=1, required=False)


@require_safe
def board(request: HttpRequest, contest: str) -> HttpResponse:
    seat, audience = _watcher(request, contest)
    context = {"seat": seat, "contest": seat.contest, "audience": audience}
    return render(request, "standings/board.html", context | {"replay": is_replay(seat, audience)})


@require_safe
@never_cache
def snapshot(request: HttpRequest, contest: str) -> HttpResponse:
    content = gzipped_snapshot(*_watcher(request, contest))
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzip.decompress(content), "application/json")
    return HttpResponse(content, "application/json", headers={"Content-Encoding": "gzip"})


@require_safe
@never_cache
def viewer(request: HttpRequest, contest: str) -> HttpResponse:
    """What differs from one viewer to the next, and so cannot be in the shared snapshot."""
    return _json(_about_viewer(*_watcher(request, contest)))


@require_safe
@never_cache
def export(request: HttpRequest, contest: str, kind: str) -> HttpResponse:
    seat, audience = _watcher(request, contest)
    if kind not in EXPORTS:
        raise Http404(f"Results come as {', '.join(EXPORTS)}.")
    if not (form := ExportForm(request.GET)).is_valid():
        return HttpResponseBadRequest("“top” must be a whole number, 1 or more.")
    try:
        EXPORT_RATE.spend(request.user.pk or client_address(request))
    except TooOften as refusal:
        return HttpResponse(str(refusal), "text/plain", status=429)
    results = results_for(seat, audience, form.cleaned_data["top"])
    name = f"{seat.contest.slug}-{slugify(results.status)}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(EXPORTS[kind].write(results), EXPORTS[kind].content_type, headers=headers)


@require_safe
@never_cache
def sources(request: HttpRequest, contest: str) -> FileResponse:
    seat = _staff_seat(request, contest)
    archive = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_sources(seat.contest, archive)
    archive.seek(0)
    return FileResponse(archive, as_attachment=True, filename=f"{seat.contest.slug}-sources.zip")


@require_safe
def seeds(request: HttpRequest, contest: str, problem: int) -> HttpResponse:
    seat = take_seat(request.user, contest)
    place = get_object_or_404(seat.contest.problems, problem=problem, final_tests=True)
    if not seat.contest.has_ended:
        raise Http404("The seeds are published when the contest has ended.")
    return HttpResponse(final_set_of(place).seeds_text, "text/plain")


@require_safe
def resolver(request: HttpRequest, contest: str) -> HttpResponse:
    seat = _staff_seat(request, contest)
    return render(request, "standings/resolver.html", {"seat": seat, "contest": seat.contest})


@require_safe
@never_cache
@gzip_page
def ceremony(request: HttpRequest, contest: str) -> HttpResponse:
    seat = _staff_seat(request, contest)
    return _json({"viewer": _about_viewer(seat, "jury"), "ceremony": reveal.ceremony(seat.contest)})


@require_POST
def publish(request: HttpRequest, contest: str) -> HttpResponse:
    seat = _staff_seat(request, contest)
    assert isinstance(request.user, User)
    try:
        reveal.publish_result(seat.contest, request.user)
        messages.success(request, "The final standings are now public.")
    except reveal.RevealRefused as refusal:
        messages.error(request, str(refusal))
    return redirect("standings:board", contest)


def _watcher(request: HttpRequest, slug: str) -> tuple[Seat, Audience]:
    """Staff too get the public table unless they ask, since theirs may be on the projector."""
    seat = take_seat(request.user, slug)
    audience: Audience = "jury" if request.GET.get("audience") == "jury" else "public"
    check_access(seat, audience)
    return seat, audience


def _staff_seat(request: HttpRequest, slug: str) -> Seat:
    seat = take_seat(request.user, slug)
    if not seat.is_staff:
        raise PermissionDenied
    return seat


def _about_viewer(seat: Seat, audience: Audience) -> dict[str, object]:
    contest, scope = seat.contest, scope_for(seat, audience)
    duration = contest.duration.total_seconds() if contest.duration else None
    elapsed = timezone.now().timestamp() - (
        contest.starts_at.timestamp() if contest.starts_at else 0
    )
    return {
        "entry": seat.entry.pk if seat.entry else None,
        "titles": {each.pk: each.problem.title for each in seat.problems},
        "freezes_in": seconds_until_freeze(seat, scope),
        # Without a duration, times are Unix times.
        "duration": duration,
        "elapsed": scope.replay.seconds if scope.replay else elapsed,
    }


def _json(content: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(content), "application/json")
