"""A problem at a glance, and the actions on it as a whole."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from arena.accounts import audit
from arena.catalog import builtin, preparing, revisions
from arena.catalog.admin.pages import actor, problem_page
from arena.catalog.models import Problem, Revision
from arena.dispatch.store import site_store
from judge.packages.export import export_zip

HISTORY_ROWS = 10


def state(problem: Problem) -> tuple[str, str]:
    """A badge's class and its text."""
    if problem.current is None:
        return "warn", "Not published"
    if not problem.is_ready:
        generation = preparing.generation_of(problem)
        if generation and generation.is_running:
            return "accent", f"Generating tests, {generation.done} of {generation.total}"
        return "bad", "Tests could not be generated"
    return ("warn", "Unpublished changes") if problem.draft_id else ("good", "Published")


def show(request: HttpRequest, problem: Problem) -> HttpResponse:
    published = problem.revisions.exclude(published_at=None).select_related("created_by")
    return problem_page(
        request,
        problem,
        "overview",
        "Overview",
        state=state(problem),
        uses=problem.contest_problems.select_related("contest"),
        generation=None if problem.is_ready else preparing.generation_of(problem),
        has_upgrade=builtin.has_upgrade(problem),
        preparations=problem.preparations.all()[:HISTORY_ROWS],
        published=published.order_by("-pk")[:HISTORY_ROWS],
    )


@require_POST
def act(request: HttpRequest, problem: Problem) -> HttpResponse:
    user = actor(request)
    match request.POST.get("action"):
        case "publish":
            revisions.publish(_posted_revision(request, problem), user)
            messages.success(request, "Published.")
        case "discard":
            revisions.discard_draft(problem, user)
            messages.success(request, "The changes were discarded.")
        case "restore":
            old = _posted_revision(request, problem)
            revisions.edit(problem, lambda _: old.manifest, user, f"Restored revision {old.pk}.")
        case "generate":
            preparing.generate_missing_tests(problem, user)
        case "check":
            return redirect(preparing.start_check(problem, user))
        case "upgrade" if builtin.has_upgrade(problem):
            return redirect(builtin.start_upgrade(problem, user))
    here = request.POST.get("next", "")
    return redirect(
        here if here.startswith(problem.admin_url.removesuffix("change/")) else problem.admin_url
    )


def export(request: HttpRequest, problem: Problem) -> StreamingHttpResponse:
    audit.record(actor(request), problem, "Downloaded the package.")
    return StreamingHttpResponse(
        export_zip(problem.latest.manifest, site_store()),
        content_type="application/zip",
        headers={"Content-Disposition": f'attachment; filename="{problem.slug}.zip"'},
    )


def _posted_revision(request: HttpRequest, problem: Problem) -> Revision:
    """Named by the page, so that nobody publishes an edit that they have not seen."""
    number = request.POST.get("revision", "")
    return get_object_or_404(problem.revisions, pk=number if number.isdecimal() else 0)
