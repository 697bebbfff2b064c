from datetime import datetime
from typing import Self

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from arena.api.callers import OPEN, Call
from arena.api.fields import Body, Slug
from arena.api.paging import Page, Paging
from arena.clarifications import posting
from arena.clarifications.audiences import ASKING_RULE, may_ask, readable
from arena.clarifications.models import MOST_CHARACTERS, Clarification
from arena.contests.access import take_seat

router = Router()


class ClarificationInfo(BaseModel):
    """A question with its answer, or, with no question, an announcement."""

    id: int
    problem: str | None
    question: str
    answer: str
    is_public: bool
    created_at: datetime
    answered_at: datetime | None

    @classmethod
    def of(cls, told: Clarification) -> Self:
        return cls(
            id=told.pk,
            problem=told.problem.problem.slug if told.problem else None,
            question=told.question,
            answer=told.answer,
            is_public=told.is_public,
            created_at=told.created_at,
            answered_at=told.answered_at,
        )


class Question(Body):
    question: str = Field(pattern=r"^\s*[^\s\x00][^\x00]*$", max_length=MOST_CHARACTERS)
    problem: Slug | None = None


@router.get("/contests/{slug:contest}/clarifications", response=Page[ClarificationInfo], **OPEN)
def list_clarifications(
    request: HttpRequest, contest: Slug, paging: Query[Paging]
) -> Page[ClarificationInfo]:
    """Newest first."""
    found = readable(take_seat(request.user, contest)).order_by("-id")
    return Page[ClarificationInfo].of(request, paging, found, ClarificationInfo.of)


@router.post("/contests/{slug:contest}/clarifications", response={201: ClarificationInfo})
def ask_question(request: Call, contest: Slug, new: Question) -> Status[ClarificationInfo]:
    seat = take_seat(request.user, contest)
    if not (seat.entry and may_ask(seat)):
        raise PermissionDenied(ASKING_RULE)
    about = seat.problem(new.problem) if new.problem else None
    return Status(201, ClarificationInfo.of(posting.ask(seat.entry, about, new.question.strip())))
