import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import Http404
from pytest_django.asserts import assertContains, assertNotContains

from arena.catalog import files
from arena.catalog.models import Preparation, Problem
from tests.cast import make_contest
from tests.catalog import sums

LIMITS = {"memory_bytes": 2048, "output_bytes": 8, "code_bytes": 128, "scoring": "pass-fail"}


def test_a_problem_is_written_from_nothing(admin, work):
    admin.post("add", title="Two sums")
    problem = Problem.objects.get(slug="two-sums")
    page = admin.post("document", problem, "statement", title="Two sums", text="Add $a$.")
    assertContains(page, "<mi>a</mi>")
    assertContains(page, "Add a test first")
    assertContains(admin.post("test", problem, input="1 2"), "no reference solver")

    program = {"language": "python3", "expected": "accepted"}
    admin.post("program", problem, "solution", source=sums.SOLUTION, **program)
    validator = SimpleUploadedFile("check.py", sums.VALIDATOR.encode())
    admin.post("program", problem, "input-validator", file=validator, language="cpp")
    assertContains(admin.post("test", problem, input="1"), "line 1: expected")
    admin.post("test", problem, input="1 2", group="secret")
    assertContains(admin.post("rules", problem, **LIMITS), "Set a time limit")
    admin.post("act", problem, action="check")
    work()
    assertContains(admin.client.get(Preparation.objects.get().get_absolute_url()), "Every jury")

    problem.refresh_from_db()
    assert problem.current is None
    admin.post("act", problem, action="publish", revision=problem.draft_id)
    assert problem.is_ready


def test_the_rules_reach_every_test(admin, problem):
    changed = LIMITS | {"time_seconds": 1.5, "memory_bytes": 64, "scoring": "share"}
    admin.post("rules", problem, tolerance="1e-6", case_sensitive="on", **changed)
    manifest = problem.draft.manifest
    assert (manifest.limits.time_seconds, manifest.limits.memory_bytes) == (1.5, 64 << 20)
    assert manifest.scored
    flags = {test.output_validator_args for test in manifest.tests}
    assert flags == {("float_tolerance", "1e-06", "case_sensitive")}
    admin.post("rules", problem, time_seconds=5, **LIMITS)
    assert problem.draft is None


def test_removing_the_reference_picks_another(admin, make_problem):
    problem = make_problem({"submissions/accepted/total.py": sums.SOLUTION})
    admin.post("program", problem, "solution", query={"name": "accepted/sum.py"}, action="remove")
    assert problem.draft.manifest.reference == "accepted/total.py"


def test_a_rejudge_is_offered_only_when_it_could_matter(admin, problem):
    make_contest().problems.create(problem=problem, label="A")
    page = admin.post("document", problem, "editorial", text="Add them.")
    assertNotContains(page, "Publish and rejudge")
    assertContains(admin.post("tests", problem, remove="secret/a"), "Publish and rejudge")


def test_an_old_revision_can_be_restored(admin, problem):
    first = problem.current
    admin.post("tests", problem, remove="secret/a")
    admin.post("act", problem, action="publish", revision=problem.draft_id)
    admin.post("act", problem, action="restore", revision=first.pk)
    assert problem.draft.manifest == first.manifest


def test_an_unused_problem_can_be_deleted(admin, problem, work):
    admin.post("act", problem, action="check")
    admin.client.post(admin.url("delete", problem), {"post": "yes"})
    work()
    assert not Problem.objects.exists()


def test_a_pdf_statement_is_shown_in_the_page(admin, problem):
    pdf = SimpleUploadedFile("Task.PDF", b"%PDF-1.4")
    assertContains(admin.post("document", problem, "statement", title="S", whole=pdf), "<iframe")
    response = admin.get("document_file", problem, "statement", "document.pdf")
    assert (response["Content-Type"], response.getvalue()) == ("application/pdf", b"%PDF-1.4")


def test_files_are_served_so_that_they_cannot_run_script(rf, problem):
    manifest, request = problem.current.manifest, rf.get("/")
    picture = files.serve_document_file(request, manifest.statements[0], "figure.svg")
    assert picture["Content-Type"] == "image/svg+xml"
    assert picture["Content-Security-Policy"].endswith("sandbox")
    page = files.serve_attachment(request, manifest, "tool.html")
    assert page["Content-Type"] == "application/octet-stream"
    assert page["Content-Disposition"].startswith("attachment")
    for response in (picture, page):
        response.file_to_stream.close()
    with pytest.raises(Http404):
        files.serve_document_file(request, manifest.statements[0], "notes.txt")
