"""Tells the coordinator which rows to read again. The database says what they now hold."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from arena.contests.models import Contest, Entry
from arena.dispatch.signals import Topic
from arena.submissions.models import Submission
from arena.submissions.signals import results_changed

submissions_changed = Topic[list[int]]("standings.submissions")
# A contest's id and an entry's.
entry_changed = Topic[list[int]]("standings.entry")
# Send it after any bulk write that goes round the models' signals.
contest_changed = Topic[int]("standings.contest")


@receiver(results_changed)
def _on_results(submission_ids: list[int], **_: Any) -> None:
    submissions_changed.send(list(submission_ids))


@receiver([post_save, post_delete], sender=Entry)
def _on_entry(instance: Entry, origin: object = None, **_: Any) -> None:
    if not _is_of(origin, Contest):
        entry_changed.send([instance.contest_id, instance.pk])


@receiver(post_delete, sender=Submission)
def _on_submission_deleted(instance: Submission, origin: object, **_: Any) -> None:
    if _is_of(origin, Submission):
        _on_entry(instance.entry)


@receiver(post_save, sender=Contest)
def _on_contest(instance: Contest, **_: Any) -> None:
    contest_changed.send(instance.pk)


def _is_of(origin: object, model: type) -> bool:
    """A deletion starts from an instance or from a queryset."""
    return getattr(origin, "model", type(origin)) is model
