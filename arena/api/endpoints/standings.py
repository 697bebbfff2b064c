from functools import lru_cache
from typing import Self

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from arena.api.callers import OPEN
from arena.api.fields import Slug
from arena.api.paging import Page, Paging
from arena.contests.access import take_seat
from arena.standings.formats import FORMATS
from arena.standings.frames import Heading
from arena.standings.records import Row, with_ranks
from arena.standings.scope import Audience, scope_for, seconds_until_freeze
from arena.standings.snapshots import gzipped_snapshot, table_in

Ranked = tuple[int | None, Row]

router = Router()


class StandingsColumn(BaseModel):
    label: str
    scored: bool
    minimise: bool
    weight: float
    provisional: bool = Field(description="Whether final tests are still to come.")
    first_solver: int | None = Field(description="An entry's id.")


class StandingsCell(BaseModel):
    points: float | None = Field(description="Null while the reference solver has no total.")
    score: float | None
    solved: bool
    tries: int
    pending: int = Field(description="Submissions that are unjudged, or behind the freeze.")
    penalty: int
    seconds: float | None = Field(description="On the entrant's clock; in practice, a Unix time.")


class StandingsRow(BaseModel):
    rank: int | None = Field(description="Null for baselines and unofficial entries.")
    entry: int
    name: str
    affiliation: str
    kind: str
    points: float
    penalty: int
    cells: list[StandingsCell | None] = Field(description="One for each column.")

    @classmethod
    def of(cls, ranked: Ranked) -> Self:
        rank, row = ranked
        shared = ("name", "affiliation", "kind", "points", "penalty", "cells")
        fields = {"rank": rank, "entry": row.id} | {name: getattr(row, name) for name in shared}
        return cls.model_validate(fields, from_attributes=True)


class Standings(Page[StandingsRow]):
    title: str
    format: str
    total_heading: str
    has_penalty: bool
    decimals: int
    frozen: bool
    columns: list[StandingsColumn]
    own: StandingsRow | None = Field(description="Your row, whichever page it is on.")


class StandingsSearch(Paging):
    audience: Audience = Field("public", description="Staff may ask for the unfrozen jury table.")


@router.get("/contests/{slug:contest}/standings", response=Standings, **OPEN)
def get_standings(request: HttpRequest, contest: Slug, search: Query[StandingsSearch]) -> Standings:
    """Changes are announced on /ws/contests/{contest}/standings/{audience}/."""
    seat = take_seat(request.user, contest)
    columns, rows = _ranked(gzipped_snapshot(seat, search.audience))
    until_freeze = seconds_until_freeze(seat, scope_for(seat, search.audience))
    own_id = seat.entry.pk if seat.entry else None
    form = FORMATS[seat.contest.format]
    return Standings.of(
        request,
        search,
        rows,
        StandingsRow.of,
        title=seat.contest.title,
        format=seat.contest.format,
        total_heading=form.total_heading,
        has_penalty=form.has_penalty,
        decimals=form.decimals,
        frozen=until_freeze is not None and until_freeze <= 0,
        columns=[StandingsColumn.model_validate(each, from_attributes=True) for each in columns],
        own=next((StandingsRow.of(ranked) for ranked in rows if ranked[1].id == own_id), None),
    )


@lru_cache(maxsize=4)
def _ranked(snapshot: bytes) -> tuple[list[Heading], list[Ranked]]:
    """A crowd asks for the same table, so it is decoded and sorted once."""
    columns, rows = table_in(snapshot)
    return columns, list(with_ranks(rows))
