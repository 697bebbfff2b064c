"""What a preparation changes once all of its stages have succeeded."""

from collections.abc import Callable

from msgspec.structs import replace

from arena.catalog import manifests, revisions
from arena.catalog.manifests import Manifest
from arena.catalog.models import Preparation, Problem
from judge.authoring.time_limit import with_time_limit
from judge.problem import Test

Purpose = Preparation.Purpose


def deliver(preparation: Preparation) -> None:
    """May raise `Refused`."""
    problem = preparation.problem
    if problem is None:
        preparation.problem = revisions.create_problem(preparation.manifest, preparation.created_by)
    elif delivery := _DELIVERIES.get(Purpose(preparation.purpose)):
        revisions.lock(problem)
        delivery(preparation, problem)


def with_generated(manifest: Manifest, tests: tuple[Test, ...]) -> Manifest:
    pending = manifests.pending_recipes(manifest)
    recipes = tuple(recipe for recipe in manifest.recipes if recipe not in pending)
    return replace(manifest, tests=manifest.tests + tests, recipes=recipes)


def _replace_draft(preparation: Preparation, problem: Problem) -> None:
    action = "Loaded a new version into the draft."
    revisions.edit(problem, lambda _: preparation.manifest, preparation.created_by, action)


def _add_generated_tests(preparation: Preparation, problem: Problem) -> None:
    """An organiser may have begun a draft in the meantime, and it needs the tests too."""
    assert problem.current is not None
    tests = tuple(test for test in preparation.manifest.tests if test.recipe)
    draft = problem.draft
    if manifests.pending_recipes(problem.current.manifest):
        revisions.publish(revisions.new_revision(problem, preparation.manifest), None)
    if draft and manifests.pending_recipes(draft.manifest):
        complete = with_generated(draft.manifest, tests)
        problem.draft = revisions.new_revision(problem, complete, draft.created_by)
        problem.save(update_fields=["draft"])


def _upgrade(preparation: Preparation, problem: Problem) -> None:
    if preparation.created_by:
        _replace_draft(preparation, problem)
    elif problem.is_untouched:
        revisions.publish(revisions.new_revision(problem, preparation.manifest), None)
    else:
        raise revisions.Refused("The problem was edited or put in a contest in the meantime.")
    Problem.objects.filter(pk=problem.pk).update(shipped_hash=problem.offered_hash)


def _adopt_time_limit(preparation: Preparation, problem: Problem) -> None:
    seconds = preparation.manifest.limits.time_seconds
    if seconds and not problem.latest.manifest.limits.time_seconds:
        action = f"Inferred a time limit of {seconds:g} s."
        revisions.edit(
            problem, lambda m: with_time_limit(m, seconds), preparation.created_by, action
        )


_DELIVERIES: dict[Purpose, Callable[[Preparation, Problem], None]] = {
    Purpose.IMPORT: _replace_draft,
    Purpose.GENERATE: _add_generated_tests,
    Purpose.UPGRADE: _upgrade,
    Purpose.CHECK: _adopt_time_limit,
}
