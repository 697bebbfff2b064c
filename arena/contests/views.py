from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arena.accounts.models import User
from arena.contests import entering
from arena.contests.access import take_seat
from arena.contests.models import Contest
from arena.web.paging import page_of


def index(request: HttpRequest) -> HttpResponse:
    visible = Contest.objects.visible_to(request.user).filter(is_practice=False)
    current = list(visible.unfinished().order_by("starts_at"))
    past = visible.exclude(pk__in=[contest.pk for contest in current])
    context = {"current": current, "page": page_of(request, past)}
    return render(request, "contests/index.html", context)


def detail(request: HttpRequest, contest: str) -> HttpResponse:
    seat = take_seat(request.user, contest)
    context = {
        "seat": seat,
        "contest": seat.contest,
        "may_go_virtual": not entering.virtual_refusal(seat),
    }
    return render(request, "contests/detail.html", context)


@require_POST
@login_required
def enter(request: HttpRequest, contest: str) -> HttpResponse:
    return _enter(request, take_seat(request.user, contest).contest)


@login_required
def invitation(request: HttpRequest, contest: str, code: str) -> HttpResponse:
    invitable = Contest.objects.exclude(visibility=Contest.Visibility.PRIVATE)
    found = get_object_or_404(invitable, slug=contest, invitation_code=code)
    if request.method == "POST":
        return _enter(request, found)
    return render(request, "contests/invitation.html", {"contest": found})


def _enter(request: HttpRequest, contest: Contest) -> HttpResponse:
    user, form = cast(User, request.user), request.POST
    try:
        way, name, code = (form.get(key, "") for key in ("way", "team_name", "team_code"))
        entering.enter(user, contest, way, name, code)
    except entering.EntryRefused as refusal:
        messages.error(request, str(refusal))
    sees_contest = Contest.objects.visible_to(user).filter(pk=contest.pk).exists()
    return redirect(contest if sees_contest else request.path)
