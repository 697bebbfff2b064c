"""Reads a scope's entrants and attempts from the database."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from django.db.models import Case, Q, TextField, When
from django.utils import timezone

from arena.contests.models import Contest, Entry
from arena.standings.formats import FORMATS
from arena.standings.records import Attempt, Entrant, Field
from arena.standings.scope import Scope
from arena.standings.stored_results import to_result
from arena.submissions.models import Submission

RANKED = (Entry.Kind.OFFICIAL, Entry.Kind.GHOST)
SHOWN = (*RANKED, Entry.Kind.UNOFFICIAL, Entry.Kind.BASELINE)


class Clock(NamedTuple):
    """An entrant's part in the contest, in Unix time."""

    kind: str
    start: float = 0
    end: float = inf
    concealed_from: float = inf


class Loader:
    """Remembers the clocks of the entrants that it has read, and reads only their attempts."""

    def __init__(self, contest: Contest, scope: Scope) -> None:
        self.contest = contest
        self.scope = scope
        self._clocks: dict[int, Clock] = {}

    def field(self) -> Field:
        entrants = self.entrants()
        return Field(self.scope.rules, self.scope.columns, entrants, list(self.attempts(Q())))

    def entrants(self, ids: Iterable[int] | None = None) -> list[Entrant]:
        """Leaves out those who are in no table, such as the disqualified."""
        replaying = self.scope.replay.entry if self.scope.replay else None
        shown = Q(kind__in=SHOWN) | Q(pk=replaying)
        entries = self.contest.entries.filter(shown, approved=True, disqualified=False)
        entrants = []
        for entry in entries if ids is None else entries.filter(pk__in=ids):
            own = entry.pk == replaying
            self._clocks[entry.pk] = self._clock(entry, self.scope.conceals and not own)
            ranked = own or entry.kind in RANKED
            entrants.append(Entrant(entry.pk, entry.name, entry.affiliation, entry.kind, ranked))
        return entrants

    def attempts(self, wanted: Q) -> Iterator[Attempt]:
        form, columns = FORMATS[self.scope.rules.format], self.scope.columns
        detail = form.reads_subtasks or form.reads_tests
        detailed = [each.id for each in columns if each.scored and (detail or each.minimise)]
        judgings = ["judging"] + ["final_judging"] * any(each.in_final_phase for each in columns)
        fields: list[str | Case] = []
        for name in judgings:
            outcome = When(contest_problem__in=detailed, then=f"{name}__outcome_json")
            fields += f"{name}__verdict", f"{name}__score", Case(outcome, output_field=TextField())
        rows = Submission.objects.filter(wanted, contest_problem__in=[each.id for each in columns])
        rows_read = rows.values_list("id", "entry", "contest_problem", "created_at", *fields)

        now = timezone.now().timestamp()
        until = self.scope.replay.seconds if self.scope.replay else inf
        for id_, entry, column, created_at, *judged in rows_read.iterator(chunk_size=5000):
            clock, moment = self._clocks.get(entry), created_at.timestamp()
            if clock is None or not clock.start <= moment < clock.end:
                continue
            seconds = 0 if clock.kind == "baseline" else round(moment - clock.start, 3)
            # A ghost's submissions are stored ahead of time.
            if seconds > until or (clock.kind == "ghost" and moment > now):
                continue
            if moment >= clock.concealed_from:
                yield Attempt(id_, entry, column, seconds)
                continue
            result = to_result(judged[0], judged[1], judged[2], form.reads_tests)
            final = result if clock.kind == "ghost" else None
            if judged[3:] and judged[3]:
                final = to_result(judged[3], judged[4], judged[5], form.reads_tests)
            yield Attempt(id_, entry, column, seconds, result, final)

    def _clock(self, entry: Entry, conceals: bool) -> Clock:
        contest = self.contest
        if contest.is_practice or entry.kind == Entry.Kind.BASELINE:
            return Clock(entry.kind)
        start, end = entry.starts_at, entry.ends_at
        if start is None or end is None:
            return Clock(entry.kind, start=inf)
        # Extra time does not put off the freeze: the others are still competing.
        frozen = end - entry.extra_time - contest.freeze if conceals and contest.freeze else None
        return Clock(
            entry.kind, start.timestamp(), end.timestamp(), frozen.timestamp() if frozen else inf
        )
