from typing import Any

from django.apps import AppConfig

from arena.accounts.signals import profile_changed


class ContestsConfig(AppConfig):
    name = "arena.contests"

    def ready(self) -> None:
        profile_changed.connect(rename_in_practice)


def rename_in_practice(user: Any, **_: Any) -> None:
    """A timed contest keeps the name that people entered under."""
    for entry in user.entries.filter(contest__is_practice=True):
        entry.name, entry.affiliation = user.get_full_name()[:100], user.affiliation
        entry.save(update_fields=["name", "affiliation"])
