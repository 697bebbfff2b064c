"""What the admins share: staff see the rows of the contests that they run, and no others."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst

from arena.contests.models import Contest

M = TypeVar("M", bound=Model)


class TitledAdmin(admin.ModelAdmin[M]):
    """A list under a plain heading, in place of "Select … to change"."""

    heading = ""
    list_per_page = 50
    view_on_site = False
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        heading = self.heading or capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": heading})


class ReadOnly:
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_change_permission


class OpenToStaff:
    """The queryset decides what they reach."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    has_change_permission = has_view_permission


class ContestScopedAdmin(OpenToStaff, TitledAdmin[M]):
    contest_path = "contest"

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        rows = super().get_queryset(request)
        if request.user.is_superuser:
            return rows
        own = Contest.objects.run_by(request.user).values("pk")
        return rows.filter(**{f"{self.contest_path}__in": own})

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.related_model is Contest:
            kwargs["queryset"] = Contest.objects.run_by(request.user)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)


class ContestFilter(admin.SimpleListFilter):
    title = parameter_name = "contest"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.contest_path = model_admin.contest_path
        return list(Contest.objects.run_by(request.user).values_list("slug", "title"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[M]) -> QuerySet[M]:
        slug = self.value()
        return queryset.filter(**{f"{self.contest_path}__slug": slug}) if slug else queryset
