from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from arena.accounts.models import User
from arena.catalog.models import Problem
from arena.contests.models import Contest, ContestProblem
from arena.contests.practice import next_label
from arena.jury.admin.contest_forms import ContestForm, ContestProblemForm, time_zones
from arena.jury.admin.scoped import ContestScopedAdmin, OpenToStaff
from arena.jury.fields import LongSelect
from arena.submissions import previews
from arena.submissions.models import Judging, Phase, Submission
from arena.web.templatetags.display import moment

ABOUT = (None, {"fields": ["title", "slug", "description", "format", "penalty_minutes"]})
SCHEDULE = ("When", {"fields": ["starts_at", "ends_at", "time_zone", "freeze", "window"]})
ENTRY = ("Who", {"fields": ["visibility", "invitation_link", "sign_up", "team_size", "staff"]})
MORE_FIELDS = ["languages", "standings_hidden", "practice_afterwards", "worker_calibration_seconds"]
MORE = ("More", {"fields": MORE_FIELDS, "classes": ["collapse"]})
PRACTICE = (None, {"fields": ["title", "description", "languages", "standings_hidden"]})


class ProblemInline(OpenToStaff, admin.TabularInline[ContestProblem, Contest]):
    model = ContestProblem
    form = ContestProblemForm
    fields = ["label", "problem", "weight", "wait", "submission_cap", "final_tests", "remove"]
    can_delete = False
    view_on_site = False

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 1 if obj else 4

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("problem", "contest")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "problem":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        managed = Problem.objects.managed_by(request.user).values("pk")
        in_use = ContestProblem.objects.filter(contest__staff=request.user.pk).values("problem")
        field = db_field.formfield(
            queryset=Problem.objects.filter(Q(pk__in=managed) | Q(pk__in=in_use)), widget=LongSelect
        )
        # Listed once for the page, not once for each row.
        field.choices = list(field.choices)
        return field


@admin.register(Contest)
class ContestAdmin(ContestScopedAdmin[Contest]):
    contest_path = "pk"
    form = ContestForm
    inlines = [ProblemInline]
    list_display = ["title", "starts", "ends", "format", "visibility"]
    search_fields = ["title"]
    readonly_fields = ["invitation_link"]
    change_form_template = "admin/jury/contest.html"
    actions = None

    def get_fieldsets(self, request: HttpRequest, obj: Contest | None = None) -> Any:
        return [PRACTICE] if obj and obj.is_practice else [ABOUT, SCHEDULE, ENTRY, MORE]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Contest | None = None) -> Any:
        return {} if obj else {"slug": ["title"]}

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kw)
        if obj and obj.is_practice:
            shown = PRACTICE[1]["fields"]
            form.base_fields = {name: form.base_fields[name] for name in shown}
        return form

    def has_delete_permission(self, request: HttpRequest, obj: Contest | None = None) -> bool:
        return request.user.is_superuser and not (obj and obj.is_practice)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts only: Django would list every test of every submission."""
        submissions = Submission.objects.filter(contest_problem__contest__in=objs).count()
        return list(map(str, objs)), {"contests": len(objs), "submissions": submissions}, set(), []

    @admin.display(ordering="starts_at")
    def starts(self, contest: Contest) -> str:
        return moment(contest.starts_at)

    def ends(self, contest: Contest) -> str:
        return moment(contest.ends_at)

    @admin.display(description="Invitation link")
    def invitation_link(self, contest: Contest) -> str:
        if contest.pk is None or contest.visibility != Contest.Visibility.INVITATION:
            return "Shown here once the contest is saved as “by invitation”."
        path = reverse("contests:invitation", args=[contest.slug, contest.invitation_code])
        return settings.SITE_URL + path

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Reads and shows the schedule in the contest's own time zone."""
        saved = self.get_object(request, object_id) if object_id else None
        zone = request.POST.get("time_zone", saved.time_zone if saved else "UTC")
        with timezone.override(zone if zone in time_zones() else "UTC"):
            response = super().changeform_view(request, object_id, *args, **kwargs)
            return response.render() if isinstance(response, TemplateResponse) else response

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context |= {"show_save_and_continue": False, "show_save_and_add_another": False}
        if contest := context["original"]:
            finals = contest.problems.filter(final_tests=True, problem__current__isnull=False)
            context["finals"] = [_final_tests(listed) for listed in finals]
            context["waiting"] = contest.entries.filter(approved=False).count()
        return super().render_change_form(request, context, *args, **kw)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        contest = form.instance
        changed = formset.save(commit=False)
        removed = [row.instance for row in formset.initial_forms if row.cleaned_data["remove"]]
        for listed in sorted(changed, key=lambda each: not each.label):
            listed.label = listed.label or next_label(contest)
            listed.save()
        for listed in removed:
            listed.submissions.all().delete()
            listed.delete()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        contest = form.instance
        before = list(contest.staff.values_list("pk", flat=True))
        super().save_related(request, form, formsets, change)
        contest.staff.update(is_staff=True)
        User.objects.filter(pk__in=before, is_superuser=False, staffed_contests=None).update(
            is_staff=False
        )
        if not contest.is_practice:
            for listed in contest.problems.exclude(problem__shipped_hash=""):
                messages.warning(request, _public_solutions_warning(listed.problem))

    def response_post_save_add(self, request: HttpRequest, obj: Contest) -> Any:
        return redirect("admin:contests_contest_change", obj.pk)

    response_post_save_change = response_post_save_add


def _final_tests(listed: ContestProblem) -> dict[str, Any]:
    judgings = Judging.objects.filter(submission__contest_problem=listed, phase=Phase.FINAL)
    return {
        "listed": listed,
        "seconds": previews.final_tests_seconds(listed),
        "progress": previews.progress(judgings),
    }


def _public_solutions_warning(problem: Problem) -> str:
    return format_html(
        "{} is built in, and its solutions are public. For a ranked contest, "
        '<a href="{}">clone it as a private variant</a> and change it.',
        problem,
        problem.admin_url,
    )
