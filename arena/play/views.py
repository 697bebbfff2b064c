from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from arena.play.dealing import open_game
from arena.play.watching import showings
from arena.submissions.access import open_submission
from arena.web.templatetags.display import test_name


@require_safe
def game(request: HttpRequest, slug: str, contest: str | None = None) -> HttpResponse:
    problem, seat = open_game(request.user, slug, contest)
    socket_path = f"/ws/contests/{contest}/play/{slug}/" if contest else f"/ws/play/{slug}/"
    context = {
        "seat": seat,
        "slug": slug,
        "problem": problem,
        "site_url": settings.SITE_URL,
        "socket_path": socket_path,
        "socket_url": settings.SITE_URL.replace("http", "ws", 1) + socket_path,
    }
    return render(request, "play/game.html", context)


@require_safe
@never_cache
def runs(request: HttpRequest, pk: int) -> HttpResponse:
    submission, seat = open_submission(request.user, pk)
    listed = [
        {
            "key": showing.key,
            "name": test_name(showing.test.name),
            "sample": showing.test.is_sample,
            "verdict": showing.result and showing.result.verdict,
        }
        for showing in showings(submission, seat.is_staff)
    ]
    done = bool(submission.judging and submission.judging.is_done)
    return JsonResponse({"runs": listed, "done": done, "staff": seat.is_staff})


@require_safe
@never_cache
@gzip_page
def run(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    submission, seat = open_submission(request.user, pk)
    for showing in showings(submission, seat.is_staff):
        if showing.key == key:
            return JsonResponse({"finished": showing.result is not None, **showing.lines()})
    raise Http404("There is no such run.")
