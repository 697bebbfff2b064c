from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.dispatch.fleet import offered_languages
from arena.dispatch.models import Worker
from judge.grading.attempt import NARROW_MISS
from judge.sandbox.machine import TIME_RULE


def languages(request: HttpRequest) -> HttpResponse:
    slots: Counter[tuple[str, str]] = Counter()
    for worker in Worker.objects.live():
        slots[worker.abilities.cpu, worker.abilities.accounting] += worker.abilities.slots
    context = {
        "languages": offered_languages().values(),
        "machines": list(slots.items()),
        "time_rule": TIME_RULE,
        "narrow_miss": f"{NARROW_MISS - 1:.0%}",
    }
    return render(request, "workspace/languages.html", context)
