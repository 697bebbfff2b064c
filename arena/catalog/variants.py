from django.db import transaction
from msgspec.structs import replace

from arena.accounts.models import User
from arena.catalog import preparing, revisions
from arena.catalog.models import Problem


@transaction.atomic
def clone(original: Problem, slug: str, title: str, actor: User) -> Problem:
    """A copy in no contest. Seeds depend on the name, so its generated tests are drawn anew."""
    manifest = original.latest.manifest
    redrawn = [
        replace(test.recipe, name=test.name.removeprefix("secret/"), count=1, phase=test.phase)
        for test in manifest.tests
        if test.recipe
    ]
    variant = replace(
        manifest,
        name=slug,
        title=title,
        uuid="",
        tests=tuple(test for test in manifest.tests if not test.recipe),
        recipes=(*redrawn, *manifest.recipes),
    )
    problem = revisions.create_problem(variant, actor)
    preparing.generate_missing_tests(problem, actor)
    return problem
