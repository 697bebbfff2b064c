"""One live table: it takes news of what changed, and gives frames and snapshots."""

import secrets
from collections.abc import Collection

from django.db.models import Q
from msgspec import Raw
from msgspec.json import encode

from arena.standings.frames import Frame, Snapshot, headings, layout_of
from arena.standings.incremental import IncrementalTable
from arena.standings.insights import insights_into
from arena.standings.loading import Loader


class Feed:
    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._table = IncrementalTable(loader.field())
        self._epoch = secrets.token_hex(6)
        self._number = 0
        self._rows = {row.id: Raw(encode(row)) for row in self._table.rows.values()}
        self._columns = headings(self._table.columns.values())
        self._insights = insights_into(self._table.table(), loader)
        self._insights_are_stale = False

    @property
    def version(self) -> str:
        return f"{self._epoch}-{self._number}"

    def reread(self, entries: Collection[int], submissions: Collection[int]) -> None:
        if entries:
            for entry in entries:
                self._table.remove_entrant(entry)
            for entrant in self._loader.entrants(entries):
                self._table.put_entrant(entrant)
        for wanted in (Q(entry__in=entries), Q(pk__in=submissions)):
            for attempt in self._loader.attempts(wanted):
                self._table.put_attempt(attempt)

    def next_frame(self, with_insights: bool) -> bytes | None:
        """None if nothing visible changed: even an empty frame would tell of a frozen verdict."""
        changed, removed = self._table.settle()
        rows = {row.id: Raw(encode(row)) for row in changed}
        self._rows |= rows
        for entrant in removed:
            del self._rows[entrant]
        columns, self._columns = self._columns, headings(self._table.columns.values())
        insights = self._insights
        self._insights_are_stale |= bool(changed or removed)
        if with_insights and self._insights_are_stale:
            self._insights = insights_into(self._table.table(), self._loader)
            self._insights_are_stale = False
        new_columns = None if columns == self._columns else self._columns
        new_insights = None if insights == self._insights else self._insights
        if not (rows or removed or new_columns or new_insights):
            return None
        self._number += 1
        return encode(
            Frame(self._epoch, self._number, [*rows.values()], removed, new_columns, new_insights)
        )

    def heartbeat(self) -> bytes:
        return encode(Frame(self._epoch, self._number))

    def snapshot(self) -> bytes:
        layout, rows = layout_of(self._table.rules), list(self._rows.values())
        return encode(
            Snapshot(self._epoch, self._number, layout, self._columns, rows, self._insights)
        )
