"""What the pages of one problem share: the tabs and the bar that publishes the draft."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from arena.accounts.models import User
from arena.catalog import changes, revisions
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem


def actor(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def url(problem: Problem, name: str, *args: str) -> str:
    return reverse(f"admin:catalog_problem_{name}", args=[problem.pk, *args])


def back_to(problem: Problem, name: str, *args: str) -> HttpResponse:
    return redirect(url(problem, name, *args))


def posted(request: HttpRequest) -> tuple[Any, ...]:
    """The arguments that bind a form, if the request has anything to bind it to."""
    return (request.POST, request.FILES) if request.method == "POST" else ()


def edit_through(
    form: Form,
    request: HttpRequest,
    problem: Problem,
    change: Callable[[Manifest], Manifest],
    action: str,
) -> bool:
    """A refusal goes into the form, which keeps what was typed."""
    try:
        revisions.edit(problem, change, actor(request), action)
    except revisions.Refused as refusal:
        form.add_error(None, str(refusal))
    return not form.errors


def site_page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title, "opts": Problem._meta} | context
    return render(request, f"admin/catalog/{template}.html", context)


def problem_page(
    request: HttpRequest, problem: Problem, template: str, tab: str, **context: Any
) -> HttpResponse:
    tabs = {
        "Overview": problem.admin_url,
        "Statement": url(problem, "document", "statement"),
        "Tests": url(problem, "tests"),
        "Limits and scoring": url(problem, "rules"),
        "Solutions and validators": url(problem, "programs"),
        "Editorial": url(problem, "document", "editorial"),
    }
    manifest = problem.latest.manifest
    shared = {"problem": problem, "manifest": manifest, "tabs": tabs, "tab": tab}
    return site_page(
        request, template, manifest.title, draft=_draft_bar(problem), **shared, **context
    )


def _draft_bar(problem: Problem) -> dict[str, Any] | None:
    draft, current = problem.draft, problem.current
    if draft is None:
        return None
    bar: dict[str, Any] = {"pk": draft.pk, "obstacle": revisions.why_not_publishable(draft)}
    if current:
        bar["changes"] = changes.describe(current.manifest, draft.manifest)
        if problem.is_in_a_contest and changes.affect_grading(current.manifest, draft.manifest):
            bar["may_rejudge"] = True
    return bar
