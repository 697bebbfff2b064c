"""What one viewer may know of a contest. Every CLICS object is made from this and nothing else."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Q
from django.http import Http404
from msgspec.structs import replace

from arena.accounts.models import Viewer
from arena.clics import times
from arena.contests.access import Seat, take_seat
from arena.standings.compute import as_counted, compute_table, group_attempts
from arena.standings.formats import FORMATS
from arena.standings.loading import Loader
from arena.standings.records import Attempt, Field, Table
from arena.standings.scope import Audience, scope_for
from arena.standings.tables import check_access
from arena.submissions.models import Submission
from judge.results import Verdict

Object = dict[str, Any]


class Sent(NamedTuple):
    attempt: Attempt
    created_at: datetime
    language: str
    entry_point: str
    has_source: bool


class Judged(NamedTuple):
    id: int
    sent: Sent
    verdict: Verdict
    points: float
    started_at: datetime
    finished_at: datetime
    cpu_seconds: float


class Perspective:
    """Staff know everything. The others know what a spectator of the standings does."""

    def __init__(self, seat: Seat) -> None:
        contest = seat.contest
        if contest.starts_at is None or contest.duration is None:
            raise Http404("Practice has no schedule, so it is no contest to CLICS.")
        audience: Audience = "jury" if seat.is_staff else "public"
        check_access(seat, audience)
        self.seat = seat
        self.contest = contest
        self.start: datetime = contest.starts_at
        self.duration: timedelta = contest.duration
        self.scope = scope_for(seat, audience)
        self.format = FORMATS[contest.format]
        self.pass_fail = self.format.has_penalty

    @classmethod
    def of(cls, user: Viewer, slug: str) -> "Perspective":
        return cls(take_seat(user, slug))

    @property
    def name(self) -> str:
        """The same for all viewers who see the same, and unchanged by the start of the contest."""
        closed = {each.id for each in self.scope.columns} - {each.pk for each in self.seat.problems}
        replaying = self.scope.replay and self.scope.replay.entry
        return f"{self.contest.pk}:{self.seat.is_staff}:{replaying}:{sorted(closed)}"

    @cached_property
    def roster(self) -> Field:
        """Without attempts. The tools would rank every team, so unranked entrants are left out."""
        ranked = [entrant for entrant in self._loader.entrants() if entrant.ranked]
        return Field(self.scope.rules, self.scope.columns, ranked, [])

    @cached_property
    def field(self) -> Field:
        ranked = {entrant.id for entrant in self.roster.entrants}
        attempts = self._loader.attempts(Q())
        return replace(self.roster, attempts=[each for each in attempts if each.entrant in ranked])

    @cached_property
    def table(self) -> Table:
        return compute_table(self.field)

    @cached_property
    def sent(self) -> dict[int, Sent]:
        attempts = {attempt.id: attempt for attempt in self.field.attempts}
        rows = Submission.objects.filter(entry__contest=self.contest).order_by("created_at", "id")
        fields = "id", "created_at", "language", "entry_point", "source"
        return {
            id_: Sent(attempts[id_], created_at, language, entry_point, bool(source))
            for id_, created_at, language, entry_point, source in rows.values_list(*fields)
            if id_ in attempts
        }

    @cached_property
    def judged(self) -> list[Judged]:
        """The results that the table counts. One behind the freeze is not among them."""
        judged = []
        grouped = group_attempts(self.field.attempts)
        judgings = {name: self._judgings(name) for name in self._phases}
        for column in self.table.columns:
            for attempts in grouped[column.id].values():
                for attempt, counted in zip(
                    attempts, as_counted(self.format, column, attempts), strict=True
                ):
                    final = attempt.final_result if column.in_final_phase else None
                    result, sent = final or attempt.result, self.sent.get(attempt.id)
                    stored = judgings["final_judging" if final else "judging"].get(attempt.id)
                    if not (counted.result and result and sent and stored):
                        continue
                    id_, started_at, finished_at, cpu_seconds = stored
                    points = self.format.cell(self.scope.rules, column, [counted]).points
                    span = self.on_clock(sent, started_at), self.on_clock(sent, finished_at)
                    judged.append(
                        Judged(id_, sent, result.verdict, points or 0, *span, cpu_seconds)
                    )
        return sorted(judged, key=lambda each: (each.finished_at, each.id))

    def on_clock(self, sent: Sent, moment: datetime | None = None) -> datetime:
        """CLICS has one clock, so a personal window is told as if it began with the contest."""
        delay = moment - sent.created_at if moment else timedelta()
        return self.start + timedelta(seconds=sent.attempt.seconds) + max(delay, timedelta())

    def when(self, moment: datetime, prefix: str = "") -> Object:
        return {
            f"{prefix}time": times.absolute(moment),
            f"{prefix}contest_time": times.relative(moment - self.start),
        }

    @cached_property
    def _loader(self) -> Loader:
        return Loader(self.contest, self.scope)

    @property
    def _phases(self) -> list[str]:
        return ["judging"] + ["final_judging"] * any(c.in_final_phase for c in self.scope.columns)

    def _judgings(self, name: str) -> dict[int, tuple[Any, ...]]:
        fields = name, f"{name}__started_at", f"{name}__finished_at", f"{name}__cpu_seconds"
        rows = Submission.objects.filter(entry__contest=self.contest).exclude(**{name: None})
        return {row[0]: row[1:] for row in rows.values_list("id", *fields)}
