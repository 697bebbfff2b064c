"""Installs the problems that ship with Arena, through the reader that organisers' packages use."""

import logging

from django.db import transaction

from arena.accounts.models import User
from arena.catalog import manifests, preparing, revisions
from arena.catalog.manifests import Manifest
from arena.catalog.models import Preparation, Problem
from arena.dispatch.store import site_store
from judge.packages import PackageError, builtin_names, read_package

logger = logging.getLogger(__name__)


def install() -> list[Problem]:
    """Safe to repeat at every start. Tests are generated afterwards, by the workers."""
    problems = []
    for name in builtin_names():
        try:
            manifest = shipped(name)
        except PackageError as error:
            logger.error("The built-in problem %s cannot be read: %s", name, error)
            continue
        if problem := _install(manifest):
            problems.append(problem)
    return problems


def shipped(name: str) -> Manifest:
    return read_package(name, site_store())[0]


def has_upgrade(problem: Problem) -> bool:
    return problem.is_builtin and problem.offered_hash not in {"", problem.shipped_hash}


def start_upgrade(problem: Problem, actor: User | None) -> Preparation:
    """With an actor the new version becomes the draft; without one it is published."""
    manifest = manifests.load(problem.offered_hash)
    return preparing.start_generating(Preparation.Purpose.UPGRADE, problem, manifest, actor)


@transaction.atomic
def _install(manifest: Manifest) -> Problem | None:
    digest = manifests.save(manifest)
    problem = Problem.objects.select_for_update().filter(slug=manifest.name).first()
    if problem is None:
        problem = revisions.create_problem(manifest)
        problem.shipped_hash = digest
    elif not problem.is_builtin:
        return None
    problem.offered_hash = digest
    problem.save()
    if has_upgrade(problem) and problem.is_untouched and not preparing.is_busy(problem):
        start_upgrade(problem, None)
    else:
        preparing.generate_missing_tests(problem, None)
    return problem
