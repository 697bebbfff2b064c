from typing import Any, cast

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from arena.accounts.models import User
from arena.clarifications import posting
from arena.clarifications.audiences import ASKING_RULE, may_ask, readable
from arena.clarifications.models import MOST_CHARACTERS
from arena.contests.access import Seat, take_seat
from arena.contests.models import ContestProblem
from arena.web.paging import page_of
from arena.web.rates import TooOften


class MessageForm(forms.Form):
    problem = forms.ModelChoiceField(
        ContestProblem.objects.none(), required=False, label="About", empty_label="The contest"
    )
    text = forms.CharField(max_length=MOST_CHARACTERS, widget=forms.Textarea({"rows": 3}))
    answers = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data)
        visible = seat.contest.problems.filter(pk__in=[listed.pk for listed in seat.problems])
        choice = cast("forms.ModelChoiceField[ContestProblem]", self.fields["problem"])
        choice.queryset = visible.select_related("problem")


def index(request: HttpRequest, contest: str) -> HttpResponse:
    seat = take_seat(request.user, contest)
    form = MessageForm(request.POST or None, seat)
    if form.is_valid():
        try:
            _post(seat, form.cleaned_data, public="public" in request.POST)
            return redirect(request.path)
        except TooOften as refusal:
            form.add_error(None, str(refusal))
    listed = readable(seat).order_by(F("answered_at").desc(nulls_first=True), "id")
    context = {
        "seat": seat,
        "form": form,
        "page": page_of(request, listed),
        "may_ask": may_ask(seat),
    }
    return render(request, "clarifications/index.html", context)


def _post(seat: Seat, fields: dict[str, Any], *, public: bool) -> None:
    user = cast(User, seat.user)
    if seat.is_staff and fields["answers"]:
        question = get_object_or_404(seat.contest.clarifications, pk=fields["answers"])
        posting.answer(question, fields["text"], user, public=public or not question.question)
    elif seat.is_staff:
        posting.announce(seat.contest, fields["problem"], fields["text"], user)
    elif seat.entry and may_ask(seat):
        posting.ask(seat.entry, fields["problem"], fields["text"])
    else:
        raise PermissionDenied(ASKING_RULE)


def news(request: HttpRequest, contest: str) -> HttpResponse:
    """For the badge: what awaits an answer from staff, and when each answer came for others."""
    seat = take_seat(request.user, contest)
    if seat.is_staff:
        return JsonResponse({"unanswered": readable(seat).filter(answered_at=None).count()})
    times = readable(seat).exclude(answered_at=None).values_list("answered_at", flat=True)
    return JsonResponse({"answered": [at.timestamp() for at in times if at]})
