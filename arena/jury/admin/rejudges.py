"""A rejudge's preview, from which it is applied or discarded."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from arena.catalog.admin.pages import actor
from arena.catalog.models import Problem, Revision
from arena.catalog.revisions import Refused
from arena.contests.models import Contest
from arena.jury.admin.pages import admin_page
from arena.jury.admin.scoped import OpenToStaff, ReadOnly, TitledAdmin
from arena.standings.tables import rank_changes
from arena.submissions import previews, rejudging
from arena.submissions.models import Rejudge
from arena.web.paging import page_of
from arena.web.templatetags import display

MOST_RANKS_SHOWN = 200
DECISIONS = {"apply": rejudging.apply, "discard": rejudging.discard}


@require_POST
def rejudge_revision(request: HttpRequest, pk: int) -> HttpResponse:
    managed = Problem.objects.managed_by(request.user)
    revision = get_object_or_404(Revision, pk=pk, problem__in=managed)
    try:
        rejudge = rejudging.start(
            rejudging.affected_by(revision.problem),
            actor(request),
            candidate=revision,
            reason=f"A new revision of {revision.problem}.",
            apply_when_done=request.POST.get("mode") == "apply",
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(revision.problem.admin_url)
    return redirect("admin:submissions_rejudge_change", rejudge.pk)


@admin.register(Rejudge)
class RejudgeAdmin(ReadOnly, OpenToStaff, TitledAdmin[Rejudge]):
    list_display = ["__str__", "reason", "started_by", "started", "state"]
    list_select_related = ["created_by"]
    actions = None

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(rejudge_revision)
        ours = path("revision/<int:pk>/", view, name="submissions_rejudge_revision")
        return [ours, *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rejudge]:
        rejudges = super().get_queryset(request)
        return rejudges if request.user.is_superuser else rejudges.filter(created_by=actor(request))

    def started_by(self, rejudge: Rejudge) -> str:
        return str(rejudge.created_by or "")

    def started(self, rejudge: Rejudge) -> str:
        return display.moment(rejudge.created_at)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        if (rejudge := self.get_object(request, object_id)) is None:
            raise Http404("There is no such rejudge.")
        if decide := DECISIONS.get(request.POST.get("decision", "")):
            try:
                decide(rejudge, actor(request))
            except Refused as refusal:
                messages.error(request, str(refusal))
            return redirect(request.path)
        return admin_page(request, "rejudge", f"Rejudge {rejudge.pk}", **_preview(request, rejudge))


def _preview(request: HttpRequest, rejudge: Rejudge) -> dict[str, Any]:
    progress = previews.progress(rejudge.judgings.all())
    is_open = rejudge.state == Rejudge.State.PREVIEW
    is_running = is_open and (progress.done < progress.total or rejudge.apply_when_done)
    # A problem's author may not run every contest that uses it.
    own = Q(submission__contest_problem__contest__in=Contest.objects.run_by(request.user))
    changes = previews.changes(rejudge).filter(own)
    ranks = rank_changes(rejudge.judgings.filter(own)) if is_open and not is_running else []
    page = page_of(request, changes.select_related("submission__contest_problem__problem"))
    return {
        "rejudge": rejudge,
        "progress": progress,
        "is_open": is_open,
        "is_running": is_running,
        "page": page,
        "rank_count": len(ranks),
        "ranks": ranks[:MOST_RANKS_SHOWN],
    }
