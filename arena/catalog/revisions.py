"""A problem's life: created, edited as a draft, published."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from arena.accounts import audit
from arena.accounts.models import User
from arena.catalog import manifests
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem, Revision
from arena.catalog.signals import revision_published

TITLE_LENGTH = 200


class Refused(Exception):
    """The change was not made. The text is for the organiser."""


def new_revision(problem: Problem, manifest: Manifest, actor: User | None = None) -> Revision:
    return problem.revisions.create(
        manifest_hash=manifests.save(manifest),
        is_ready=manifests.is_ready(manifest),
        created_by=actor,
    )


@transaction.atomic
def create_problem(manifest: Manifest, actor: User | None = None) -> Problem:
    """Published at once, unless it needs a test or a time limit first; then it is a draft."""
    if Problem.objects.filter(slug=manifest.name).exists():
        raise Refused(f"There is already a problem named {manifest.name}.")
    problem = Problem.objects.create(
        slug=manifest.name, title=manifest.title[:TITLE_LENGTH], created_by=actor
    )
    audit.record(actor, problem, "Created the problem.")
    revision = new_revision(problem, manifest, actor)
    if revision.is_ready or manifests.pending_recipes(manifest):
        _make_current(problem, revision)
    else:
        problem.draft = revision
        problem.save()
    return problem


@transaction.atomic
def edit(
    problem: Problem, change: Callable[[Manifest], Manifest], actor: User | None, action: str
) -> None:
    """`change` gets the newest draft, so two people's edits to different parts both survive."""
    lock(problem)
    manifest = replace(change(problem.latest.manifest), name=problem.slug)
    if manifest == problem.latest.manifest:
        return
    undone = problem.current is not None and manifest == problem.current.manifest
    problem.draft = None if undone else new_revision(problem, manifest, actor)
    if problem.current is None:
        problem.title = manifest.title[:TITLE_LENGTH]
    problem.save()
    audit.record(actor, problem, action)


@transaction.atomic
def discard_draft(problem: Problem, actor: User) -> None:
    lock(problem)
    if problem.current is None:
        raise Refused("This problem has never been published, so the draft is all there is.")
    problem.draft = None
    problem.save()
    audit.record(actor, problem, "Discarded the draft.")


def why_not_publishable(revision: Revision) -> str:
    manifest, current_id = revision.manifest, revision.problem.current_id
    if current_id and revision.pk < current_id:
        return "A newer revision has been published since this one was made."
    if manifests.pending_recipes(manifest):
        return "Its tests are still being generated."
    if not manifest.tests:
        return "Add a test first."
    if manifest.scored and len(manifest.samples) == len(manifest.tests):
        return "Add a secret test first: samples earn no score."
    if manifest.interactive and not manifest.interactor:
        return "Add an interactor first."
    if not manifest.limits.time_seconds:
        return "Set a time limit, or check the problem to infer one from its solutions."
    return ""


@transaction.atomic
def publish(revision: Revision, actor: User | None) -> None:
    """New submissions are graded against this revision from now on. It rejudges nothing."""
    problem = revision.problem
    lock(problem)
    if problem.current_id == revision.pk:
        return
    if reason := why_not_publishable(revision):
        raise Refused(reason)
    if problem.draft_id == revision.pk:
        problem.draft = None
    problem.edited |= revision.created_by_id is not None
    _make_current(problem, revision)
    audit.record(actor, problem, f"Published revision {revision.pk}.")


def lock(problem: Problem) -> None:
    """Rereads the problem, and holds off other writers until the transaction ends."""
    problem.refresh_from_db(from_queryset=Problem.objects.select_for_update())


def _make_current(problem: Problem, revision: Revision) -> None:
    revision.published_at = timezone.now()
    revision.save(update_fields=["published_at"])
    problem.current = revision
    problem.title = revision.manifest.title[:TITLE_LENGTH]
    problem.save()
    revision_published.send(Revision, revision=revision)
