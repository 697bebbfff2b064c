import hashlib

import pytest
from msgspec.structs import replace
from pytest_django.asserts import assertContains

from arena.catalog import final_tests, preparing, revisions, stages
from arena.catalog.edits import rules
from arena.catalog.models import Problem
from arena.dispatch.models import Priority
from arena.dispatch.store import site_store
from tests.catalog import sums


@pytest.fixture
def generating(make_problem):
    return make_problem(sums.GENERATED)


@pytest.fixture
def generated(generating, work):
    work()
    return Problem.objects.get()


def seeds(manifest, prefix="secret/random"):
    tests = (test for test in manifest.tests if test.name.startswith(prefix))
    return [int(site_store().read(test.input).split()[0]) for test in tests]


def test_a_problem_becomes_ready_by_itself(admin, generating, work):
    assert not generating.is_ready
    assertContains(admin.get("changelist"), "Generating tests, 0 of 5")
    work()
    problem = Problem.objects.get()
    assert problem.is_ready and not problem.edited
    names = [test.name for test in problem.current.manifest.tests[3:]]
    assert names == [f"secret/random-00{number}" for number in range(1, 6)]


def test_a_draft_begun_meanwhile_gets_the_tests_too(generating, work, organiser):
    revisions.edit(generating, lambda manifest: replace(manifest, title="X"), organiser, "")
    assert "being generated" in revisions.why_not_publishable(generating.draft)
    work()
    problem = Problem.objects.get()
    assert problem.draft.manifest == replace(problem.current.manifest, title="X")
    assert revisions.why_not_publishable(problem.draft) == ""


def test_a_problem_that_someone_waits_for_goes_first(generating):
    jobs = stages.jobs(preparing.generation_of(generating))
    assert {job.priority for job in jobs.all()} == {Priority.BULK}
    preparing.hurry(generating, Priority.CONTEST)
    assert {job.priority for job in jobs.all()} == {Priority.CONTEST}


def test_a_failure_is_shown_and_can_be_retried(admin, make_problem, work):
    problem = make_problem(sums.GENERATED | {"generators/pair.py": "exit('out of luck')"})
    work()
    assertContains(admin.get("change", problem), "out of luck")
    assertContains(admin.post("act", problem, action="generate"), "Generating tests")


def test_seeds_follow_from_the_sites_secret(generating, settings):
    manifest = generating.current.manifest
    first = stages.plan(manifest, manifest.recipes)
    assert first == stages.plan(manifest, manifest.recipes)
    settings.SEED_SECRET = "another"
    second = stages.plan(manifest, manifest.recipes)
    assert {each.seed for each in first}.isdisjoint(each.seed for each in second)


def test_a_variant_draws_its_own_tests_and_keeps_the_edits(admin, generated, work):
    admin.post("tests", generated, remove="secret/random-002")
    admin.post("clone", generated, title="Secret sums")
    work()
    original, variant = generated.draft.manifest, Problem.objects.get(slug="secret-sums")
    manifest = variant.current.manifest
    assert [test.name for test in manifest.tests] == [test.name for test in original.tests]
    assert set(seeds(manifest)).isdisjoint(seeds(original))
    assert variant.is_ready and not variant.is_in_a_contest


def test_each_contest_draws_final_tests_that_match_its_published_hash(generated, work):
    drawn = final_tests.draw(generated, "one")
    assert drawn == final_tests.draw(generated, "one")
    assert drawn.seeds_hash != final_tests.draw(generated, "two").seeds_hash
    assert final_tests.revision_for(drawn, generated.current) is None
    work()
    final = final_tests.revision_for(drawn, generated.current)
    assert final == final_tests.revision_for(drawn, generated.current)
    used = "".join(f"{seed}\n" for seed in seeds(final.manifest, "secret/last"))
    assert used.count("\n") == 2
    assert hashlib.sha256(used.encode()).hexdigest() == drawn.seeds_hash
    assert seeds(Problem.objects.get().current.manifest, "secret/last") == []

    revisions.edit(generated, lambda manifest: rules.set_tolerance(manifest, 0.5), None, "")
    last = final_tests.revision_for(drawn, generated.draft).manifest.tests[-1]
    assert (last.phase, last.output_validator_args) == ("final", ("float_tolerance", "0.5"))
