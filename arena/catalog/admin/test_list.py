"""A problem's tests, a page at a time. Only the first bytes of each file are read."""

from functools import partial
from pathlib import PurePosixPath
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from arena.catalog import files, revisions
from arena.catalog.admin.pages import actor, problem_page, url
from arena.catalog.edits import tests
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem
from arena.dispatch.store import site_store
from judge.problem import Test

PAGE_ROWS = 50
PREVIEW_BYTES = 60
SUFFIXES = {"input": "in", "answer": "ans"}
ACTIONS = {
    "up": "Moved up",
    "down": "Moved down",
    "sample": "Made a sample of",
    "secret": "Made a secret of",
    "remove": "Removed",
}


def address_of(problem: Problem, test: Test) -> str:
    index = [each.id for each in problem.latest.manifest.tests].index(test.id)
    return f"{url(problem, 'tests')}?page={index // PAGE_ROWS + 1}"


def show(request: HttpRequest, problem: Problem) -> HttpResponse:
    if request.method == "POST":
        _act(request, problem)
        return redirect(request.get_full_path() + _anchor(request, problem))
    page = Paginator(problem.latest.manifest.tests, PAGE_ROWS).get_page(request.GET.get("page"))
    published = (
        {test.id: test for test in problem.current.manifest.tests} if problem.current else {}
    )
    rows = [_row(test, published) for test in page]
    return problem_page(request, problem, "tests", "Tests", page=page, rows=rows)


def download(request: HttpRequest, problem: Problem, part: str) -> HttpResponseBase:
    if part not in SUFFIXES:
        raise Http404
    test = tests.find(problem.latest.manifest, request.GET.get("id", ""))
    name = f"{PurePosixPath(test.name).name}.{SUFFIXES[part]}"
    return files.serve(request, getattr(test, part), name)


def _row(test: Test, published: dict[str, Test]) -> dict[str, Any]:
    store = site_store()
    before = published.get(test.id)
    return {
        "test": test,
        "mark": "" if before == test or not published else "changed" if before else "new",
        "parts": [
            (
                part,
                store.read(digest, PREVIEW_BYTES).replace(b"\n", " ↵ ".encode()),
                store.size(digest),
            )
            for part, digest in (("input", test.input), ("answer", test.answer))
        ],
    }


def _act(request: HttpRequest, problem: Problem) -> None:
    """Each row's buttons are named for their action, and hold the test's id."""
    for action in ACTIONS.keys() & request.POST.keys():
        test = tests.find(problem.latest.manifest, request.POST[action])
        change = partial(_changed, action=action, test_id=test.id)
        try:
            revisions.edit(
                problem, change, actor(request), f"{ACTIONS[action]} the test {test.name}."
            )
        except revisions.Refused as refusal:
            messages.error(request, str(refusal))


def _anchor(request: HttpRequest, problem: Problem) -> str:
    """Keeps a moved test in view."""
    moved = request.POST.get("up") or request.POST.get("down")
    ids = [test.id for test in problem.latest.manifest.tests]
    return f"#test-{ids.index(moved) % PAGE_ROWS + 1}" if moved in ids else ""


def _changed(manifest: Manifest, action: str, test_id: str) -> Manifest:
    match action:
        case "up" | "down":
            here = tests.position(manifest, tests.find(manifest, test_id))
            return tests.move(manifest, test_id, here + (1 if action == "down" else -1))
        case "sample":
            return tests.regroup(manifest, test_id, "sample")
        case "secret":
            return tests.regroup(manifest, test_id, tests.secret_groups(manifest)[0])
    return tests.remove(manifest, {test_id})
