import pytest
from msgspec.structs import replace
from pytest_django.asserts import assertContains, assertNotContains

from arena.catalog import builtin, revisions
from arena.catalog.models import Problem, Revision
from arena.dispatch.models import QueuedJob
from judge import packages
from tests.cast import make_contest
from tests.catalog import sums

NEWER = {"statement/problem.en.md": "Better words."}


@pytest.fixture
def ship(db, tmp_path, monkeypatch, work):
    monkeypatch.setattr(packages, "BUILTIN_FOLDER", tmp_path)

    def install(changes=None):
        sums.write(tmp_path / "sums", sums.GENERATED | (changes or {}))
        builtin.install()
        work()
        return Problem.objects.get()

    return install


def test_the_six_install_once(db):
    assert len(builtin.install()) == 6
    counts = Revision.objects.count(), QueuedJob.objects.count()
    assert all(problem.current.manifest.statements for problem in builtin.install())
    assert (Revision.objects.count(), QueuedJob.objects.count()) == counts


def test_an_untouched_problem_is_upgraded_and_keeps_its_tests(ship):
    old = ship().current.manifest
    problem = ship(NEWER)
    assert problem.current.manifest.statements != old.statements
    assert problem.current.manifest.tests == old.tests
    assert ship(NEWER).current == problem.current


@pytest.mark.parametrize("touch", ["draft", "published", "contest"])
def test_an_upgrade_is_only_offered_for_a_touched_problem(ship, admin, organiser, work, touch):
    problem = ship()
    if touch == "contest":
        make_contest().problems.create(problem=problem, label="A")
    else:
        revisions.edit(problem, lambda manifest: replace(manifest, title="Mine"), organiser, "")
    if touch == "published":
        revisions.publish(problem.draft, organiser)
    before = Problem.objects.get()
    after = ship(NEWER)
    assert (after.current, after.draft) == (before.current, before.draft)

    assertContains(admin.get("change", problem), "newer version")
    admin.post("act", problem, action="upgrade")
    work()
    assertContains(admin.get("change", problem), "statement changed")
    assertNotContains(admin.get("change", problem), "newer version")
    assert Problem.objects.get().current == before.current


def test_an_organisers_problem_of_the_same_name_is_left_alone(problem, ship):
    assert ship().current == problem.current
