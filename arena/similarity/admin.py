from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from arena.contests.models import Contest
from arena.similarity.background import start_report
from arena.similarity.models import Pair, Report
from arena.similarity.side_by_side import side_by_side
from arena.web.paging import page_of


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    def get_urls(self) -> list[Any]:
        guarded = self.admin_site.admin_view
        return [
            path("<int:pk>/", guarded(report_page), name="similarity_report"),
            path("<int:pk>/<int:pair_pk>/", guarded(pair_page), name="similarity_pair"),
        ]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False


def report_page(request: HttpRequest, pk: int) -> HttpResponse:
    contest = get_object_or_404(Contest.objects.run_by(request.user), pk=pk)
    if request.method == "POST":
        start_report(contest)
        return redirect(request.path)
    pairs, label = _pairs(contest), request.GET.get("problem", "")
    problems = list(contest.problems.select_related("problem"))
    chosen = next((each for each in problems if each.label == label), None)
    context = admin.site.each_context(request) | {
        "title": f"Similar submissions in {contest}",
        "contest": contest,
        "report": Report.objects.filter(contest=contest).first(),
        "problems": problems,
        "chosen": chosen,
        "page": page_of(request, pairs.filter(problem=chosen) if chosen else pairs),
    }
    return render(request, "admin/similarity/report.html", context)


def pair_page(request: HttpRequest, pk: int, pair_pk: int) -> HttpResponse:
    contest = get_object_or_404(Contest.objects.run_by(request.user), pk=pk)
    pair = get_object_or_404(_pairs(contest), pk=pair_pk)
    first, second = side_by_side(pair)
    context = admin.site.each_context(request) | {
        "title": f"Side by side: {pair.problem}",
        "contest": contest,
        "pair": pair,
        "sides": [
            ("first", "second", pair.first, pair.first_percent, first),
            ("second", "first", pair.second, pair.second_percent, second),
        ],
    }
    return render(request, "admin/similarity/pair.html", context)


def _pairs(contest: Contest) -> QuerySet[Pair]:
    related = (
        "problem__problem",
        "first__entry",
        "first__judging",
        "second__entry",
        "second__judging",
    )
    return Pair.objects.filter(report__contest=contest).select_related(*related)
