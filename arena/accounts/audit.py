"""Who did what. The log is the admin's own, so its edits and our actions share one history."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model

from arena.accounts.models import User


def record(actor: User | None, subject: Model, action: str) -> None:
    """What the site does by itself has no actor, and is not logged."""
    if actor is not None:
        LogEntry.objects.log_actions(actor.pk, [subject], CHANGE, action)
