"""Each contest's own final tests, drawn from the problem's recipes for that phase."""

import msgspec
from django.db import transaction
from msgspec.structs import replace

from arena.catalog import manifests, preparing, revisions, stages
from arena.catalog.models import FinalSet, Preparation, Problem, Revision


def draw(problem: Problem, scope: str) -> FinalSet:
    """Fixes the seeds the first time that it is called for a scope."""

    def plan() -> object:
        manifest = (problem.current or problem.latest).manifest
        recipes = tuple(recipe for recipe in manifest.recipes if recipe.phase == "final")
        return msgspec.to_builtins(stages.plan(manifest, recipes, scope))

    return FinalSet.objects.get_or_create(problem=problem, scope=scope, defaults={"plan": plan})[0]


@transaction.atomic
def revision_for(final_set: FinalSet, base: Revision) -> Revision | None:
    """`base` with the drawn tests, or None until they have been generated. Never published."""
    if not final_set.plan:
        return base
    problem = final_set.problem
    revisions.lock(problem)
    preparation = final_set.preparations.first()
    if preparation is None:
        blank = replace(base.manifest, tests=(), recipes=())
        preparation = preparing.start_final(final_set, blank)
    if preparation.stage == Preparation.Stage.FAILED:
        raise revisions.Refused(f"The final tests could not be generated. {preparation.error}")
    if preparation.is_running:
        return None
    manifest = base.manifest
    # Made anew from `base`, so that they follow a tolerance that was changed in the meantime.
    drawn = (
        replace(manifest.new_test(test.name, test.input, test.answer), phase="final")
        for test in preparation.manifest.tests
    )
    manifest = replace(manifest, tests=(*manifest.tests, *drawn), recipes=())
    existing = problem.revisions.filter(manifest_hash=manifests.save(manifest)).first()
    return existing or revisions.new_revision(problem, manifest)
