import io
import re
import zipfile
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from msgspec.json import encode
from redis import RedisError

from arena.accounts.models import User, Viewer
from arena.clics import configuration, endpoints
from arena.clics.authentication import NotAuthenticated, authenticate, unchanged
from arena.clics.endpoints import ENDPOINTS, SINGLETONS
from arena.clics.feed import Feed
from arena.clics.journal import Place, UnknownPlace
from arena.clics.perspective import Perspective
from arena.clics.scoreboard import scoreboard as scoreboard_of
from arena.contests.access import Seat
from arena.contests.models import Contest
from arena.dispatch.store import site_store
from arena.submissions.models import Submission
from arena.web.rates import Rate, TooOften, client_address

VERSION = "2026-01"
# Neither limit applies to staff, so that a crowd cannot lock the resolver out.
REQUESTS = Rate("CLICS requests", count=600, seconds=60)
MOST_FEEDS = 100
STATUSES: dict[type[Exception], int] = {
    BadRequest: 400,
    NotAuthenticated: 401,
    Http404: 404,
    TooOften: 429,
    RedisError: 503,
}


def endpoint(view: Callable[..., object]) -> Callable[..., HttpResponseBase]:
    """Authenticates, and turns the view's result or refusal into JSON."""

    @csrf_exempt
    @never_cache
    @wraps(view)
    def respond(request: HttpRequest, /, **route: Any) -> HttpResponseBase:
        try:
            response = _answer(view, request, route)
        except tuple(STATUSES) as error:
            status = next(code for kind, code in STATUSES.items() if isinstance(error, kind))
            response = _error(status, "Try again shortly." if status == 503 else str(error))
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Allow-Headers"] = "Authorization"
        return response

    return respond


def _answer(view: Callable[..., object], request: HttpRequest, route: Any) -> HttpResponseBase:
    if request.method == "OPTIONS":
        return HttpResponse(status=204)
    if request.method not in ("GET", "HEAD"):
        return _error(405, "This API only reads.")
    user = authenticate(request)
    if not user.is_staff:
        REQUESTS.spend(user.pk or client_address(request))
    result = view(request, user, **route)
    if isinstance(result, HttpResponseBase):
        return result
    return HttpResponse(encode(result), "application/json")


def _error(status: int, message: str) -> HttpResponse:
    headers = {401: {"WWW-Authenticate": 'Basic realm="Arena"'}, 405: {"Allow": "GET, HEAD"}}
    body = encode({"code": status, "message": message})
    return HttpResponse(body, "application/json", status, headers=headers.get(status))


@endpoint
def information(request: HttpRequest, user: Viewer) -> object:
    return {
        "version": VERSION,
        "version_url": f"https://ccs-specs.icpc.io/{VERSION}/contest_api",
        "provider": {"name": "Arena", "version": version("arena")},
    }


@endpoint
def contests(request: HttpRequest, user: Viewer) -> object:
    seats = [Seat(user, each) for each in Contest.objects.visible_to(user).exclude(starts_at=None)]
    return [next(configuration.contest(Perspective(each))) for each in seats if each.sees_standings]


@endpoint
def access(request: HttpRequest, user: Viewer, contest: str) -> object:
    Perspective.of(user, contest)
    return endpoints.access()


@endpoint
def objects(
    request: HttpRequest, user: Viewer, contest: str, kind: str, id: str | None = None
) -> object:
    view = Perspective.of(user, contest)
    if kind not in ENDPOINTS or (id and kind in SINGLETONS):
        raise Http404("There is no such endpoint. “access” lists them.")
    found = ENDPOINTS[kind].objects(view)
    if kind in SINGLETONS:
        return next(found)
    if id is None:
        references = [name for name in ENDPOINTS[kind].properties.split() if name.endswith("_id")]
        wanted = {name: request.GET[name] or None for name in references if name in request.GET}
        return [each for each in found if all(each.get(name) == wanted[name] for name in wanted)]
    if not (one := next((each for each in found if each["id"] == id), None)):
        raise Http404(f"None of the {kind} has that id.")
    return one


@endpoint
def scoreboard(request: HttpRequest, user: Viewer, contest: str) -> object:
    view, group = Perspective.of(user, contest), request.GET.get("group_id")
    if group and group not in [each["id"] for each in configuration.groups(view)]:
        raise BadRequest("No group has that id.")
    return scoreboard_of(view, group)


@endpoint
def files(request: HttpRequest, user: Viewer, contest: str, id: int) -> object:
    view = Perspective.of(user, contest)
    if not view.seat.is_staff:
        raise Http404("Sources are for the contest's staff.")
    with_source = Submission.objects.filter(entry__contest=view.contest).exclude(source="")
    submission = get_object_or_404(with_source, pk=id)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(submission.file_name, site_store().read(submission.source))
    return HttpResponse(content.getvalue(), "application/zip")


@endpoint
def event_feed(request: HttpRequest, user: Viewer, contest: str) -> object:
    def look() -> Perspective:
        now = unchanged(user.pk, user.password) if isinstance(user, User) else None
        return Perspective.of(now or AnonymousUser(), contest)

    streams = request.GET.get("stream") != "false" and request.method == "GET"
    if streams and len(Feed.streaming) >= MOST_FEEDS and not user.is_staff:
        raise TooOften("open event feeds", 60)
    try:
        feed = Feed(look, _place(request))
    except UnknownPlace:
        raise BadRequest("That token is unknown or has expired. Ask again without it.") from None
    content = feed.stream() if streams else feed.backlog()
    # The header keeps nginx from holding events back.
    return StreamingHttpResponse(
        content, "application/x-ndjson", headers={"X-Accel-Buffering": "no"}
    )


def _place(request: HttpRequest) -> Place | None:
    if "since_id" in request.GET:
        raise BadRequest(f"Version {VERSION} resumes with since_token, not since_id.")
    if "since_token" not in request.GET:
        return None
    if not (match := re.fullmatch(r"([0-9a-f]+)-([0-9]{1,12})", request.GET["since_token"])):
        raise UnknownPlace
    return Place(match[1], int(match[2]))
