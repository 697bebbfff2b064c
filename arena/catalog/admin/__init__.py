"""The organiser's pages for problems. Each module holds the views of one task."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.html import format_html

from arena.catalog.admin import (
    creating,
    documents,
    overview,
    programs,
    reports,
    rules,
    test_editor,
    test_list,
)
from arena.catalog.models import Problem
from arena.catalog.revisions import Refused

View = Callable[..., HttpResponseBase]

# By URL name, less "admin:catalog_problem_".
SITE_VIEWS: dict[str, tuple[str, View]] = {
    "import": ("import/", creating.import_packages),
    "preparation": ("work/<int:pk>/", reports.preparation),
}
PROBLEM_VIEWS: dict[str, tuple[str, View]] = {
    "act": ("act/", overview.act),
    "export": ("export/", overview.export),
    "clone": ("clone/", creating.clone),
    "reimport": ("import/", creating.import_packages),
    "rules": ("rules/", rules.edit),
    "document": ("text/<slug:kind>/", documents.edit),
    "document_preview": ("text/<slug:kind>/preview/", documents.preview),
    "document_file": ("text/<slug:kind>/files/<path:name>", documents.file),
    "tests": ("tests/", test_list.show),
    "test": ("tests/edit/", test_editor.edit),
    "test_file": ("tests/<slug:part>/", test_list.download),
    "programs": ("programs/", programs.show),
    "program": ("programs/<slug:role>/", programs.edit),
}


@admin.register(Problem)
class ProblemAdmin(admin.ModelAdmin[Problem]):
    list_display = ["title", "slug", "state", "test_count", "time_limit"]
    list_select_related = ["current", "draft"]
    list_per_page = 50
    search_fields = ["title", "slug"]
    actions = None

    def get_urls(self) -> list[URLPattern]:
        site = [(name, route, view) for name, (route, view) in SITE_VIEWS.items()]
        own = [
            (name, f"<int:object_id>/{route}", self._with_problem(view))
            for name, (route, view) in PROBLEM_VIEWS.items()
        ]
        guard = self.admin_site.admin_view
        return [
            *(
                path(route, guard(view), name=f"catalog_problem_{name}")
                for name, route, view in site + own
            ),
            *super().get_urls(),
        ]

    def _with_problem(self, view: View) -> View:
        def wrapped(request: HttpRequest, object_id: int | str, **kwargs: str) -> HttpResponseBase:
            problems = self.get_queryset(request).select_related("current", "draft")
            problem = get_object_or_404(problems, pk=object_id if str(object_id).isdecimal() else 0)
            try:
                return view(request, problem, **kwargs)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return redirect(problem.admin_url)

        return wrapped

    def get_queryset(self, request: HttpRequest) -> QuerySet[Problem]:
        return Problem.objects.managed_by(request.user)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Problem | None = None) -> bool:
        return request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Problem | None = None) -> bool:
        # A built-in problem would come back at the next start.
        return request.user.is_staff and not (obj and obj.is_builtin)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return creating.write(request)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        return self._with_problem(overview.show)(request, object_id)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        recent = reports.visible_preparations(request).filter(purpose="import")[:10]
        return super().changelist_view(request, {"title": "Problems", "imports": recent})

    @admin.display(description="State")
    def state(self, problem: Problem) -> str:
        return format_html('<span class="badge {}">{}</span>', *overview.state(problem))

    @admin.display(description="Tests")
    def test_count(self, problem: Problem) -> int:
        return len(problem.latest.manifest.tests)

    @admin.display(description="Time limit")
    def time_limit(self, problem: Problem) -> str:
        seconds = problem.latest.manifest.limits.time_seconds
        return f"{seconds:g} s" if seconds else "not set"
