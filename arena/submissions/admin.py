"""Where a problem's draft is handed over to be rejudged, and the list of rejudges."""

from collections.abc import Callable

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from arena.accounts.models import User
from arena.catalog.models import Problem, Revision
from arena.catalog.revisions import Refused
from arena.submissions import previews, rejudging
from arena.submissions.models import Rejudge


@require_POST
def rejudge_revision(request: HttpRequest, pk: int) -> HttpResponse:
    assert isinstance(request.user, User)
    managed = Problem.objects.managed_by(request.user)
    revision = get_object_or_404(Revision, pk=pk, problem__in=managed)
    at_once = request.POST.get("mode") == "apply"
    try:
        rejudging.start(
            rejudging.affected_by(revision.problem),
            request.user,
            candidate=revision,
            reason=f"A new revision of {revision.problem}.",
            apply_when_done=at_once,
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(revision.problem.admin_url)
    ending = (
        "It takes effect when that is done." if at_once else "Nothing changes until you apply it."
    )
    messages.success(request, f"Submissions are being rejudged against the new revision. {ending}")
    return redirect("admin:submissions_rejudge_changelist")


@admin.register(Rejudge)
class RejudgeAdmin(admin.ModelAdmin[Rejudge]):
    list_display = ["reason", "created_by", "created_at", "state", "progress", "held_because"]
    list_display_links = None
    list_per_page = 20
    list_select_related = ["created_by"]
    actions = ["apply", "discard"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(rejudge_revision)
        ours = path("revision/<int:pk>/", view, name="submissions_rejudge_revision")
        return [ours, *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rejudge]:
        rejudges = super().get_queryset(request)
        return (
            rejudges if request.user.is_superuser else rejudges.filter(created_by=request.user.pk)
        )

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Rejudge | None = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Rejudge | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Rejudge | None = None) -> bool:
        return False

    def progress(self, rejudge: Rejudge) -> str:
        progress = previews.progress(rejudge.judgings.all())
        changed = previews.changes(rejudge).count()
        return f"{progress.done} of {progress.total} graded, {changed} changed"

    @admin.action(description="Apply the selected rejudges")
    def apply(self, request: HttpRequest, rejudges: QuerySet[Rejudge]) -> None:
        self._close(request, rejudges, rejudging.apply)

    @admin.action(description="Discard the selected rejudges")
    def discard(self, request: HttpRequest, rejudges: QuerySet[Rejudge]) -> None:
        self._close(request, rejudges, rejudging.discard)

    def _close(
        self,
        request: HttpRequest,
        rejudges: QuerySet[Rejudge],
        close: Callable[[Rejudge, User], None],
    ) -> None:
        assert isinstance(request.user, User)
        for rejudge in rejudges.order_by("id"):
            try:
                close(rejudge, request.user)
            except Refused as refusal:
                messages.error(request, str(refusal))
