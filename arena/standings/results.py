"""A contest's results as they are handed out: fresh, ranked, and marked if they may change."""

from datetime import datetime

from django.utils import timezone
from msgspec import Struct

from arena.contests.access import Seat
from arena.contests.models import Contest, Membership
from arena.standings.compute import compute_table
from arena.standings.loading import Loader
from arena.standings.records import Row, Table, with_ranks
from arena.standings.scope import Audience, Scope, scope_for, seconds_until_freeze
from arena.standings.tables import check_access


class Results(Struct, frozen=True):
    contest: Contest
    made_at: datetime
    # Empty for a final result.
    caveats: list[str]
    table: Table
    rows: list[tuple[int | None, Row]]
    # By column id, for the problems that the viewer may see.
    titles: dict[int, str]
    # Usernames by entry, for staff.
    logins: dict[int, list[str]]

    @property
    def status(self) -> str:
        return ", ".join(self.caveats) or "final"


def results_for(seat: Seat, audience: Audience = "public", top: int | None = None) -> Results:
    """`top` keeps the ranked rows down to that rank, and so all who tie for it."""
    check_access(seat, audience)
    contest, scope = seat.contest, scope_for(seat, audience)
    table = compute_table(Loader(contest, scope).field())
    notes = caveats(contest, scope, table)
    if (until_freeze := seconds_until_freeze(seat, scope)) is not None and until_freeze <= 0:
        notes.insert(0, "frozen")
    rows = [
        (rank, row) for rank, row in with_ranks(table.rows) if not top or (rank and rank <= top)
    ]
    titles = {each.pk: each.problem.title for each in seat.problems}
    logins: dict[int, list[str]] = {}
    if seat.is_staff:
        members = Membership.objects.filter(contest=contest).order_by("user__username")
        for entry, username in members.values_list("entry", "user__username"):
            logins.setdefault(entry, []).append(username)
    return Results(contest, timezone.now(), notes, table, rows, titles, logins)


def caveats(contest: Contest, scope: Scope, table: Table) -> list[str]:
    """They follow from the table alone, and so tell nothing that it hides."""
    cells = (cell for row in table.rows if row.kind != "baseline" for cell in row.cells if cell)
    reasons = {
        "virtual": scope.replay is not None,
        "not over": not contest.has_ended,
        "not fully judged": any(cell.pending or cell.points is None for cell in cells),
        "provisional": any(c.has_final_tests and not c.in_final_phase for c in table.columns),
    }
    return [reason for reason, holds in reasons.items() if holds]
