"""The admin's frame: an organiser's tasks in place of a list of tables."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path

from arena.accounts.forms import LoginForm
from arena.contests.models import Contest
from arena.jury.dashboard import dashboard_for

RECENT_CONTESTS = 6


class StaffLoginForm(LoginForm, AdminAuthenticationForm):
    """Limits guessing as the site's own form does."""


class JurySite(admin.AdminSite):
    site_header = site_title = "Arena admin"
    index_title = "What would you like to do?"
    enable_nav_sidebar = False
    login_form = StaffLoginForm
    login_template = "accounts/login.html"

    def get_urls(self) -> list[Any]:
        ours = path("dashboard/", self.admin_view(self.dashboard), name="dashboard")
        # Django's redirect from any row's id to its page would name hidden contests to all staff.
        safe = [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]
        return [ours, *safe]

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        contests = Contest.objects.run_by(request.user).order_by("-is_practice", "-starts_at")
        return super().index(request, {"contests": contests[:RECENT_CONTESTS]})

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def dashboard(self, request: HttpRequest) -> HttpResponse:
        context = self.each_context(request) | {"title": "Jury dashboard"}
        context["dashboard"] = dashboard_for(request.user)
        return TemplateResponse(request, "admin/jury/dashboard.html", context)
