"""Ending the freeze."""

from django.db import transaction
from msgspec import Struct
from msgspec.structs import replace

from arena.accounts import audit
from arena.accounts.models import User
from arena.contests.models import Contest
from arena.standings.compute import compute_table
from arena.standings.frames import Snapshot
from arena.standings.insights import Insights
from arena.standings.loading import Loader
from arena.standings.records import Field
from arena.standings.resolver import Step, reveal_steps
from arena.standings.results import caveats
from arena.standings.scope import scope_of
from arena.standings.snapshots import still_snapshot


class RevealRefused(Exception):
    pass


class Ceremony(Struct, frozen=True):
    frozen: Snapshot
    steps: list[Step]
    # Reasons to wait.
    caveats: list[str]


def ceremony(contest: Contest) -> Ceremony:
    """For ranked entrants. It can be run again after the result has been published."""
    jury = scope_of(contest, "jury")
    field = Loader(contest, jury).field()
    ranked = [entrant for entrant in field.entrants if entrant.ranked]
    final = compute_table(replace(field, entrants=ranked))
    frozen_scope = scope_of(contest, "jury", conceals=bool(contest.freeze))
    attempts = Loader(contest, frozen_scope).field().attempts
    frozen = compute_table(Field(jury.rules, frozen_scope.columns, ranked, attempts))
    start = still_snapshot(replace(frozen, columns=final.columns), Insights())
    return Ceremony(start, reveal_steps(frozen, final), caveats(contest, jury, final))


@transaction.atomic
def publish_result(contest: Contest, actor: User | None) -> None:
    if not contest.has_ended:
        raise RevealRefused("The contest has not ended, so the standings stay as they are.")
    contest.revealed, contest.standings_hidden = True, False
    contest.save(update_fields=["revealed", "standings_hidden"])
    audit.record(actor, contest, "Published the final standings.")
