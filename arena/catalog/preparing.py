"""Starts background work on problems, and answers questions about it."""

from django.db import transaction

from arena.accounts.models import User
from arena.catalog import manifests, stages
from arena.catalog.manifests import Manifest
from arena.catalog.models import FINISHED, FinalSet, Preparation, Problem
from arena.catalog.revisions import Refused
from arena.dispatch.models import Priority
from arena.dispatch.queue import promote
from judge.store import Hash

Purpose = Preparation.Purpose
Stage = Preparation.Stage


@transaction.atomic
def start_import(
    archive: Hash, file_name: str, slug: str, actor: User, into: Problem | None = None
) -> Preparation:
    """Makes a new problem, or the draft of `into`."""
    preparation = Preparation(purpose=Purpose.IMPORT, problem=into, slug=slug, created_by=actor)
    stages.read(preparation, archive, file_name)
    return preparation


@transaction.atomic
def start_generating(
    purpose: Purpose, problem: Problem, manifest: Manifest, actor: User | None
) -> Preparation:
    preparation = Preparation(purpose=purpose, problem=problem, slug=problem.slug, created_by=actor)
    stages.generate(preparation, manifest)
    return preparation


@transaction.atomic
def start_final(final_set: FinalSet, manifest: Manifest) -> Preparation:
    problem = final_set.problem
    preparation = Preparation(
        purpose=Purpose.FINAL, problem=problem, slug=problem.slug, final_set=final_set
    )
    stages.generate(preparation, manifest)
    return preparation


def generate_missing_tests(problem: Problem, actor: User | None) -> None:
    current = problem.current
    if current and manifests.pending_recipes(current.manifest) and not is_busy(problem):
        start_generating(Purpose.GENERATE, problem, current.manifest, actor)


def start_check(problem: Problem, actor: User) -> Preparation:
    manifest = problem.latest.manifest
    if manifests.pending_recipes(manifest) or not manifest.tests:
        raise Refused("There are no tests to check yet.")
    return start_generating(Purpose.CHECK, problem, manifest, actor)


@transaction.atomic
def cancel(preparation: Preparation, actor: User) -> None:
    if running := stages.running(preparation.pk):
        stages.end(running, Stage.FAILED, f"Stopped by {actor}.")


def is_busy(problem: Problem) -> bool:
    making_tests = problem.preparations.filter(purpose__in=[Purpose.GENERATE, Purpose.UPGRADE])
    return making_tests.exclude(stage__in=FINISHED).exists()


def generation_of(problem: Problem) -> Preparation | None:
    """What a problem that is not ready is waiting for. It may have failed."""
    return problem.preparations.filter(purpose__in=[Purpose.GENERATE, Purpose.UPGRADE]).first()


def hurry(problem: Problem, priority: Priority) -> None:
    """Someone is waiting for this problem's tests."""
    if generation := generation_of(problem):
        promote(stages.jobs(generation), priority)
