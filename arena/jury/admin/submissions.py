"""Finding and reading submissions, and choosing some to rejudge."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from arena.catalog.admin.fields import PlainForm
from arena.catalog.admin.pages import actor
from arena.catalog.models import Problem
from arena.catalog.revisions import Refused
from arena.contests.models import Contest, ContestProblem, Entry
from arena.jury.admin.entrants import change_entries
from arena.jury.admin.pages import admin_page
from arena.jury.admin.scoped import ContestFilter, ContestScopedAdmin, ReadOnly
from arena.submissions import previews, rejudging
from arena.submissions.models import Submission
from arena.web.templatetags import display
from judge.languages.registry import languages
from judge.results import Verdict

PENDING = "pending"


class SentToContestFilter(ContestFilter):
    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.sent_to(contest__slug=self.value()) if self.value() else queryset


class ProblemFilter(admin.SimpleListFilter):
    title = parameter_name = "problem"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """Those of the chosen contest, or else of the contests that are open now."""
        contests = Contest.objects.run_by(request.user)
        if slug := request.GET.get(ContestFilter.parameter_name):
            contests = contests.filter(slug=slug)
        else:
            contests = contests.unfinished() | contests.filter(is_practice=True)
        places = ContestProblem.objects.filter(contest__in=contests.values("pk"))
        return list(dict(places.values_list("problem__slug", "problem__title")).items())

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.sent_to(problem__slug=self.value()) if self.value() else queryset


class VerdictFilter(admin.SimpleListFilter):
    title = parameter_name = "verdict"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [*((verdict.value, verdict.label) for verdict in Verdict), (PENDING, "Pending")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        code = self.value()
        return queryset.with_verdict(code.replace(PENDING, "")) if code else queryset


class LanguageFilter(admin.SimpleListFilter):
    title = parameter_name = "language"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(language.id, language.name) for language in languages().values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(language=self.value()) if self.value() else queryset


class RejudgeForm(PlainForm):
    tests = forms.ChoiceField(label="Run", widget=forms.RadioSelect)
    reason = forms.CharField(max_length=200, required=False, help_text="For the audit log.")

    def __init__(self, data: Any, submissions: QuerySet[Submission]) -> None:
        outdated = submissions.exclude(judging__revision=F("contest_problem__problem__current"))
        initial = {"tests": "changed" if outdated.exists() else "all"}
        super().__init__(data, initial=initial)
        longest = display.duration(previews.rejudge_seconds(submissions, rerun=True))
        self.fields["tests"].choices = [  # type: ignore[attr-defined]
            ("changed", "Only the tests that have changed since each was graded"),
            ("all", f"Every test again ({longest})"),
        ]


@admin.register(Submission)
class SubmissionAdmin(ReadOnly, ContestScopedAdmin[Submission]):
    contest_path = "contest_problem__contest"
    list_display = ["number", "sent", "entrant", "problem", "language", "verdict", "score", "past"]
    list_display_links = None
    list_filter = [SentToContestFilter, ProblemFilter, VerdictFilter, LanguageFilter]
    ordering = ["-id"]
    sortable_by = []
    search_fields = ["entry__name"]
    actions = ["rejudge", "forget_reference_scores", "disqualify"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        """Fetched apart, so that the database pages through the submissions alone."""
        related = ["entry", "judging", "final_judging"]
        related += ["contest_problem__problem", "contest_problem__contest"]
        return super().get_queryset(request).prefetch_related(*related)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Submission], search_term: str
    ) -> tuple[QuerySet[Submission], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        if (number := term.removeprefix("#")).isdecimal():
            return queryset.filter(pk=number), False
        return queryset.filter(entry__in=Entry.objects.filter(name__icontains=term)), False

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        if (submission := self.get_object(request, object_id)) is None:
            raise Http404("There is no such submission.")
        judgings = submission.judgings.select_related("rejudge").order_by("-pk")
        title = f"Results of submission {submission.pk}"
        return admin_page(request, "judgings", title, submission=submission, judgings=judgings)

    @admin.display(description="Submission")
    def number(self, submission: Submission) -> str:
        return format_html('<a href="{}">#{}</a>', submission.get_absolute_url(), submission.pk)

    def sent(self, submission: Submission) -> str:
        return display.moment(submission.created_at)

    def entrant(self, submission: Submission) -> str:
        return submission.entry.name

    def problem(self, submission: Submission) -> str:
        listed = submission.contest_problem
        return format_html('{} <span class="muted small">{}</span>', listed, listed.contest)

    def verdict(self, submission: Submission) -> str:
        judging = submission.final_judging or submission.judging
        return display.verdict(judging.verdict if judging else None)

    def score(self, submission: Submission) -> str:
        judging = submission.final_judging or submission.judging
        return display.score(judging.score if judging else None)

    @admin.display(description="History")
    def past(self, submission: Submission) -> str:
        return format_html('<a href="{}/change/">All results</a>', submission.pk)

    @admin.action(description="Rejudge…")
    def rejudge(self, request: HttpRequest, submissions: QuerySet[Submission]) -> HttpResponse:
        submissions = submissions.prefetch_related(None)
        form = RejudgeForm(request.POST if "mode" in request.POST else None, submissions)
        if form.is_valid():
            try:
                rejudge = rejudging.start(
                    submissions,
                    actor(request),
                    reason=form.cleaned_data["reason"],
                    apply_when_done=request.POST["mode"] == "apply",
                    rerun=form.cleaned_data["tests"] == "all",
                )
                return redirect("admin:submissions_rejudge_change", rejudge.pk)
            except Refused as refusal:
                form.add_error(None, str(refusal))
        chosen = request.POST.getlist(admin.helpers.ACTION_CHECKBOX_NAME)
        context = {"form": form, "count": submissions.count(), "chosen": chosen}
        return admin_page(request, "start_rejudge", "Rejudge", **context)

    def has_organiser_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    # The scores are shared by every contest that uses the problem, so no one contest's staff may.
    @admin.action(description="Forget their problems' reference scores", permissions=["organiser"])
    def forget_reference_scores(
        self, request: HttpRequest, submissions: QuerySet[Submission]
    ) -> None:
        for problem in Problem.objects.filter(
            pk__in=submissions.values("contest_problem__problem")
        ):
            rejudging.reset_reference_scores(problem, actor(request))
        messages.success(request, "The reference solver is scored afresh when it is next rejudged.")

    @admin.action(description="Disqualify their entrants")
    def disqualify(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        entries = Entry.objects.filter(pk__in=submissions.values("entry"))
        entries = entries.exclude(kind=Entry.Kind.BASELINE)
        count = change_entries(entries, actor(request), "Disqualified.", disqualified=True)
        messages.success(request, f"Disqualified {count}. You can undo it in the list of entrants.")
