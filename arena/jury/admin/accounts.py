from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from arena.accounts import audit, credentials, roster
from arena.accounts.models import User
from arena.accounts.signals import profile_changed
from arena.catalog.admin.pages import actor, posted
from arena.contests.models import Contest
from arena.jury.admin.pages import admin_page
from arena.jury.admin.scoped import TitledAdmin
from arena.jury.enrolling import enrol

MOST_FAULTS_SHOWN = 20


class RosterForm(forms.Form):
    file = forms.FileField(label="Spreadsheet, saved as CSV")
    contest = forms.ModelChoiceField(
        Contest.objects.filter(is_practice=False),
        required=False,
        label="Enter them in",
        empty_label="No contest",
    )
    allow_existing = forms.BooleanField(
        required=False,
        label="Some already have accounts",
        help_text="They are entered too, and keep their passwords.",
    )


@admin.register(User)
class AccountAdmin(TitledAdmin[User], UserAdmin):  # type: ignore[type-arg]
    list_display = [
        "username",
        "display_name",
        "affiliation",
        "email",
        "is_superuser",
        "last_login",
    ]
    list_filter = ["is_superuser", "is_staff", "is_active"]
    search_fields = ["username", "display_name", "affiliation", "email"]
    filter_horizontal = []
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "display_name", "affiliation", "email"]}),
        ("Rights", {"fields": ["is_active", "is_superuser", "last_login", "date_joined"]}),
    ]
    change_list_template = "admin/jury/accounts.html"
    actions = ["print_new_passwords", "make_reset_links"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.import_view)
        return [path("import/", view, name="accounts_user_import"), *super().get_urls()]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "is_superuser":
            kwargs |= {"label": "Organiser", "help_text": "May do everything on the site."}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Anyone who has logged in may have a history, so they are deactivated instead."""
        return request.user.is_superuser and (obj is None or obj.last_login is None)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser or (change and obj.staffed_contests.exists())
        super().save_model(request, obj, form, change)
        profile_changed.send(User, user=obj)

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied("Only organisers create accounts.")
        form = RosterForm(*posted(request))
        form.initial, form.label_suffix = request.GET.dict(), ""
        if form.is_valid():
            fields = form.cleaned_data
            try:
                found = roster.read_roster(fields["file"].read(roster.MOST_BYTES + 1))
                issued = enrol(
                    found.people,
                    fields["contest"],
                    actor(request),
                    allow_existing=fields["allow_existing"],
                )
                return _slips(request, issued, ignored=found.ignored_columns)
            except roster.RosterError as error:
                form.add_error(None, ["Nothing was imported.", *error.args[:MOST_FAULTS_SHOWN]])
        return admin_page(
            request, "import_accounts", "Create accounts from a spreadsheet", form=form
        )

    @admin.action(description="Issue new passwords, to print", permissions=["change"])
    def print_new_passwords(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        others = users.exclude(pk=actor(request).pk)[: roster.MOST_PEOPLE]
        return _slips(request, credentials.renew_passwords(others, actor(request)))

    @admin.action(description="Make links for choosing a new password", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = [(user, credentials.reset_link(user)) for user in users[: roster.MOST_PEOPLE]]
        for user, _ in links:
            audit.record(actor(request), user, "Made a password link.")
        return admin_page(request, "reset_links", "Password links", links=links)


def _slips(request: HttpRequest, issued: list[credentials.Credential], **more: Any) -> HttpResponse:
    return admin_page(request, "slips", "Logins", issued=issued, address=settings.SITE_URL, **more)
