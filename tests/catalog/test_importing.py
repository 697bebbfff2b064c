import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains

from arena.catalog.models import Preparation, Problem
from arena.dispatch.models import QueuedJob
from tests.catalog import sums


def report(admin):
    return admin.client.get(Preparation.objects.first().get_absolute_url())


def test_an_import_infers_the_time_limit_and_ends_in_a_report(admin, work):
    changes = sums.GENERATED | {
        "problem.yaml": sums.HEADER + "limits: {time_resolution: 3}\n",
        "submissions/wrong_answer/four.py": "print(4)",
        "leftover.bak": "",
    }
    assertContains(admin.post("import", packages=sums.upload(changes)), "Reading the package")
    work(limit=2)
    assertContains(report(admin), "1 of 5")
    assert not Problem.objects.exists()
    work()
    problem = Problem.objects.get()
    assert (problem.slug, problem.is_ready) == ("sums", True)
    assert problem.current.manifest.limits.time_seconds == 3
    for text in ("Every jury solution got", "secret/b: Wrong answer", "leftover.bak", "inferred"):
        assertContains(report(admin), text)


def test_the_report_names_an_invalid_test_and_an_unexpected_result(admin, work):
    changes = {"data/secret/a.in": "2  2\n", "submissions/accepted/bad.py": "print(3)"}
    admin.post("import", packages=sums.upload(changes))
    work()
    for text in ("found faults", "secret/a is not a valid input", "WA on secret/a"):
        assertContains(report(admin), text)


@pytest.mark.parametrize(
    ("package", "cause"),
    [
        (SimpleUploadedFile("sums.zip", b"text"), "sums.zip: not a zip"),
        (sums.upload({"data/secret/a.ans": None}), "data/secret/a.ans: the answer"),
        (sums.upload(sums.GENERATED | {"generators/pair.py": "print(1)"}), "an invalid input"),
    ],
)
def test_a_failed_import_names_the_cause_and_changes_nothing(admin, work, package, cause):
    admin.post("import", packages=package)
    work()
    assertContains(report(admin), cause)
    assert not Problem.objects.exists()


def test_several_packages_are_imported_at_once(admin, work):
    packages = [sums.upload(name=name) for name in ("A Plus B.zip", "b-3$linux.zip")]
    assertContains(admin.post("import", packages=packages), "Import of a-plus-b")
    work()
    assert {problem.slug for problem in Problem.objects.all()} == {"a-plus-b", "b"}


def test_a_new_version_becomes_the_draft(admin, work, problem):
    assertContains(admin.post("import", packages=sums.upload()), "already a problem named sums")
    admin.post("reimport", problem, packages=sums.upload({"data/secret/b.in": "6 5\n"}, "x.zip"))
    work()
    assertContains(report(admin), "1 test changed")


def test_an_import_can_be_stopped(admin):
    admin.post("import", packages=sums.upload())
    admin.client.post(Preparation.objects.get().get_absolute_url())
    assertContains(report(admin), "Stopped by")
    assert not QueuedJob.objects.exists()


def test_an_export_imports_to_the_same_tests_in_the_same_order(admin, work, problem):
    admin.post("tests", problem, up="secret/b")
    exported = b"".join(admin.get("export", problem).streaming_content)
    admin.post("import", packages=SimpleUploadedFile("copy.zip", exported))
    work()
    copy = Problem.objects.get(slug="copy").current.manifest
    assert [test.input for test in copy.tests] == [t.input for t in problem.draft.manifest.tests]
