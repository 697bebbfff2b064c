"""Background work: its progress while it runs, and its report afterwards."""

from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html_join

from arena.catalog import preparing
from arena.catalog.admin.pages import actor, problem_page, site_page
from arena.catalog.models import Preparation, Problem
from arena.dispatch.store import site_store
from judge.authoring.report import Report as Verification
from judge.authoring.report import Row
from judge.packages import Report
from judge.results import Verdict

SHOWN_LINES = 1000

T = TypeVar("T")


@dataclass(frozen=True)
class GridRow:
    row: Row
    percent_of_limit: int
    cells: str


def visible_preparations(request: HttpRequest) -> QuerySet[Preparation]:
    if request.user.is_superuser:
        return Preparation.objects.all()
    managed = Q(problem__in=Problem.objects.managed_by(request.user))
    return Preparation.objects.filter(managed | Q(problem=None, created_by=request.user.pk))


def preparation(request: HttpRequest, pk: int) -> HttpResponse:
    work = get_object_or_404(visible_preparations(request), pk=pk)
    if request.method == "POST":
        preparing.cancel(work, actor(request))
        return redirect(work)
    context: dict[str, Any] = {"work": work, "shown": SHOWN_LINES}
    context["parts"] = work.parts.order_by("pk")
    if work.package_report_hash:
        context["package"] = _load(work.package_report_hash, Report)
    if work.verification_hash:
        found = _load(work.verification_hash, Verification)
        context |= {"found": found, "grid": [_grid_row(found, row) for row in found.rows]}
    if work.problem:
        return problem_page(request, work.problem, "preparation", "", **context)
    return site_page(request, "preparation", str(work), **context)


def _load(digest: str, kind: type[T]) -> T:
    return msgspec.json.decode(site_store().read(digest), type=kind)


def _grid_row(found: Verification, row: Row) -> GridRow:
    """The cells are built here, since a template takes seconds over tens of thousands."""
    cells = []
    for test_id, name in found.tests.items():
        if result := row.results.get(test_id):
            title = f"{name}: {result.verdict.label}, {result.cpu_seconds:.2f} s"
            mark = "✓" if result.verdict == Verdict.AC else result.verdict[0]
            cells.append((result.verdict.lower(), title, mark))
        else:
            cells.append(("skipped", f"{name}: not run", "·"))
    html = format_html_join("", '<span class="{}" title="{}">{}</span>', cells)
    return GridRow(row, round(100 * found.time_used(row)), html)
