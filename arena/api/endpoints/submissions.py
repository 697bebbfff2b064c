import base64
from pathlib import PurePath
from typing import Literal

from django.db.models import Prefetch
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from ninja import Query, Router, Status
from pydantic import Field

from arena.api.callers import Call
from arena.api.fields import TEXT, Body, Name, Slug
from arena.api.paging import Page, Paging
from arena.api.results import JudgingInfo, SubmissionDetail, SubmissionInfo
from arena.contests.access import take_seat
from arena.contests.models import ContestProblem
from arena.dispatch.store import site_store
from arena.submissions.access import open_submission, visible_submissions
from arena.submissions.models import Judging
from arena.submissions.refusal import Refused
from arena.submissions.submitting import allowed_languages, submit
from judge.languages.detection import detect_language
from judge.results import Verdict

BYTES = {"description": "OK", "content": {"application/octet-stream": {}}}

router = Router()


class NewSubmission(Body):
    problem: Slug
    contest: Slug | None = Field(None, description="Without one, practice.")
    source: str
    encoding: Literal["text", "base64"] = Field("text", description="base64 keeps any bytes.")
    language: Name = Field("", description="Without one, the ending of file_name tells.")
    file_name: str = Field("", pattern=TEXT, max_length=255)
    request_key: str = Field(
        "",
        pattern=r"^[-a-zA-Z0-9_]*$",
        max_length=64,
        description="A request repeated with the same key submits only once.",
    )

    def content(self) -> bytes:
        if self.encoding == "text":
            return self.source.encode()
        try:
            return base64.b64decode("".join(self.source.split()), validate=True)
        except ValueError:
            raise Refused("The source is not valid base64.", "source") from None


class SubmissionSearch(Paging):
    contest: Slug | None = Field(None, description="Without one, every contest and practice.")
    problem: Slug | None = None
    verdict: Verdict | None = None
    whose: Literal["own", "all"] = Field("own", description="Staff may ask for their contests'.")


@router.post("/submissions", response={201: SubmissionInfo})
def create_submission(request: Call, new: NewSubmission) -> Status[SubmissionInfo]:
    """Results follow at /submissions/{id}, and as they come on /ws/submissions/{id}/."""
    seat = take_seat(request.user, new.contest)
    listed = seat.problem(new.problem)
    submission = submit(
        seat,
        listed,
        language=new.language or _language_of(new.file_name, listed),
        source=new.content(),
        file_name=new.file_name,
        request_key=new.request_key,
    )
    return Status(201, SubmissionInfo.of(submission))


def _language_of(file_name: str, listed: ContestProblem) -> str:
    """Where two languages share an ending, the usual one, unless only the other is allowed."""
    allowed, ending = allowed_languages(listed), PurePath(file_name).suffix
    for spelling in (ending, ending.lower()):
        usual = detect_language([spelling])
        fitting = [name for name, offered in allowed.items() if spelling in offered.extensions]
        if language := (usual if usual in fitting or not fitting else fitting[0]):
            return language
    choices = ", ".join(allowed)
    raise Refused(f"The file's name tells no language. Name one of: {choices}.", "language")


@router.get("/submissions", response=Page[SubmissionInfo])
def list_submissions(request: Call, search: Query[SubmissionSearch]) -> Page[SubmissionInfo]:
    """Newest first."""
    found = visible_submissions(request.user)
    if search.whose == "own":
        found = found.filter(entry__in=request.user.entries.values("pk"))
    if search.contest:
        contest = take_seat(request.user, search.contest).contest
        found = found.sent_to(contest=contest)
    if search.problem:
        found = found.sent_to(problem__slug=search.problem)
    if search.verdict:
        found = found.with_verdict(search.verdict)
    # Fetched apart, so that the database pages through the submissions alone.
    judgings = Prefetch("judging", Judging.objects.defer("outcome_json", "compiler_message"))
    places = Prefetch(
        "contest_problem", ContestProblem.objects.select_related("contest", "problem")
    )
    found = found.prefetch_related("entry", judgings, places)
    return Page[SubmissionInfo].of(request, search, found.order_by("-id"), SubmissionInfo.of)


@router.get("/submissions/{int:id}", response=SubmissionDetail)
def get_submission(request: Call, id: int) -> SubmissionDetail:
    submission, seat = open_submission(request.user, id)
    first, final = submission.judging, submission.final_judging
    return SubmissionDetail.of(
        submission,
        judging=first and JudgingInfo.of(first, seat.is_staff),
        final_judging=final and JudgingInfo.of(final, seat.is_staff),
    )


@router.get("/submissions/{int:id}/source", openapi_extra={"responses": {200: BYTES}})
def get_submission_source(request: Call, id: int) -> HttpResponse:
    submission, _ = open_submission(request.user, id)
    if not submission.source:
        raise Http404("This submission was imported without its source.")
    headers = {"Content-Disposition": content_disposition_header(True, submission.file_name)}
    content = site_store().read(submission.source)
    return HttpResponse(content, "application/octet-stream", headers=headers)
