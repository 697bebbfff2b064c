from datetime import datetime, timedelta
from typing import Any, Literal, Self

from django.conf import settings
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from arena.api.callers import OPEN, Call
from arena.api.fields import Body, Name, Slug
from arena.api.paging import Page, Paging
from arena.contests import entering
from arena.contests.access import Seat, take_seat
from arena.contests.models import Contest, Entry

router = Router()


class ContestInfo(BaseModel):
    slug: str
    title: str
    url: str
    format: str
    is_practice: bool
    starts_at: datetime | None
    ends_at: datetime | None
    window_seconds: float | None = Field(description="Each entrant's time, from their own start.")
    freeze_seconds: float | None

    @classmethod
    def of(cls, contest: Contest, **more: Any) -> Self:
        return cls(
            slug=contest.slug,
            title=contest.title,
            url=settings.SITE_URL + contest.get_absolute_url(),
            format=contest.format,
            is_practice=contest.is_practice,
            starts_at=contest.starts_at,
            ends_at=contest.ends_at,
            window_seconds=_seconds(contest.window),
            freeze_seconds=_seconds(contest.freeze),
            **more,
        )


class OwnEntry(BaseModel):
    id: int
    name: str
    kind: Entry.Kind
    approved: bool
    disqualified: bool
    starts_at: datetime | None
    ends_at: datetime | None
    team_code: str = Field(description="What teammates join with.")


class ContestDetail(ContestInfo):
    description: str = Field(description="Markdown.")
    sign_up: Contest.SignUp
    team_size: int
    is_staff: bool
    entry: OwnEntry | None
    submit_refusal: str | None = Field(description="Why you cannot submit now, if you cannot.")


class Entering(Body):
    way: Literal["sign_up", "team", "window", "virtual"] = "sign_up"
    team_name: Name = Field("", description="With sign_up, founds a team.")
    team_code: Name = Field("", description="With team, the team to join.")


@router.get("/contests", response=Page[ContestInfo], **OPEN)
def list_contests(request: HttpRequest, paging: Query[Paging]) -> Page[ContestInfo]:
    """Newest first."""
    visible = Contest.objects.visible_to(request.user).order_by("is_practice", "-starts_at", "id")
    return Page[ContestInfo].of(request, paging, visible, ContestInfo.of)


@router.get("/contests/{slug:contest}", response=ContestDetail, **OPEN)
def get_contest(request: HttpRequest, contest: Slug) -> ContestDetail:
    return _detail(take_seat(request.user, contest))


@router.post("/contests/{slug:contest}/entry", response=ContestDetail)
def enter_contest(request: Call, contest: Slug, entry: Entering) -> ContestDetail:
    """Sign up, join a team, start your personal window, or start a virtual run."""
    found = take_seat(request.user, contest).contest
    entering.enter(request.user, found, entry.way, entry.team_name, entry.team_code)
    return _detail(Seat(request.user, found))


def _detail(seat: Seat) -> ContestDetail:
    return ContestDetail.of(
        seat.contest,
        description=seat.contest.description,
        sign_up=seat.contest.sign_up,
        team_size=seat.contest.team_size,
        is_staff=seat.is_staff,
        entry=seat.entry and OwnEntry.model_validate(seat.entry, from_attributes=True),
        submit_refusal=seat.submit_refusal,
    )


def _seconds(span: timedelta | None) -> float | None:
    return span.total_seconds() if span else None
