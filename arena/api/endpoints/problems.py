from typing import Any, Self

from django.conf import settings
from django.http import FileResponse, HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from arena.api import kit
from arena.api.callers import OPEN
from arena.api.fields import TEXT, Slug, Text
from arena.api.paging import Page, Paging
from arena.catalog import documents
from arena.contests.access import take_seat
from arena.contests.models import ContestProblem
from arena.dispatch.fleet import offered_languages
from arena.dispatch.store import site_store
from arena.submissions.submitting import allowed_languages
from arena.web.rates import Rate, client_address
from arena.workspace.samples import shown_samples
from judge.play.protocol import for_play
from judge.worker.protocol import OfferedLanguage

KITS = Rate("downloads of problems", 300, 60)
ZIP = {"description": "OK", "content": {"application/zip": {}}}

router = Router()


class Language(BaseModel):
    id: str
    name: str
    version: str
    extensions: list[str]

    @classmethod
    def of(cls, offered: OfferedLanguage) -> Self:
        return cls.model_validate(offered, from_attributes=True)


class Sample(BaseModel):
    """With an interaction, only that is shown: the input is the interactor's secret."""

    input: Text | None = None
    output: Text | None = None
    interaction: Text | None = None
    description: str


class ProblemInfo(BaseModel):
    slug: str
    label: str
    title: str
    contest: str
    url: str

    @classmethod
    def of(cls, listed: ContestProblem, **more: Any) -> Self:
        return cls(
            slug=listed.problem.slug,
            label=listed.label,
            title=listed.problem.title,
            contest=listed.contest.slug,
            url=settings.SITE_URL + listed.get_absolute_url(),
            **more,
        )


class ProblemDetail(ProblemInfo):
    scored: bool
    minimise: bool
    interactive: bool
    playable: bool = Field(description="On /ws/contests/{contest}/play/{slug}/.")
    time_limit_seconds: float | None
    memory_limit_bytes: int
    source_limit_bytes: int
    languages: list[Language]
    statement_languages: list[str]
    statement_html: str | None
    samples: list[Sample]
    starter_code: dict[str, str] = Field(description="By language.")
    attachments: list[str]


class Where(BaseModel):
    contest: Slug | None = Field(None, description="Without one, practice.")


class ProblemSearch(Where, Paging):
    name: str = Field("", pattern=TEXT, description="A slug or a label, in any letter case.")


class Reading(Where):
    lang: str = Field("en", description="The statement's language, if it has that one.")


@router.get("/languages", response=Page[Language], **OPEN)
def list_languages(request: HttpRequest, paging: Query[Paging]) -> Page[Language]:
    return Page[Language].of(request, paging, list(offered_languages().values()), Language.of)


@router.get("/problems", response=Page[ProblemInfo], **OPEN)
def list_problems(request: HttpRequest, search: Query[ProblemSearch]) -> Page[ProblemInfo]:
    found = take_seat(request.user, search.contest).problems
    if name := search.name.lower():
        by_slug = [listed for listed in found if listed.problem.slug.lower() == name]
        found = by_slug or [listed for listed in found if listed.label.lower() == name]
    return Page[ProblemInfo].of(request, search, found, ProblemInfo.of)


@router.get("/problems/{slug:problem}", response=ProblemDetail, **OPEN)
def get_problem(request: HttpRequest, problem: Slug, reading: Query[Reading]) -> ProblemDetail:
    listed = take_seat(request.user, reading.contest).problem(problem)
    manifest = listed.manifest
    document = documents.statement_in(manifest, reading.lang)
    page = settings.SITE_URL + listed.get_absolute_url()
    return ProblemDetail.of(
        listed,
        scored=manifest.scored,
        minimise=manifest.minimise,
        interactive=manifest.interactive,
        playable=for_play(manifest) is not None,
        time_limit_seconds=manifest.limits.time_seconds,
        memory_limit_bytes=manifest.limits.memory_bytes,
        source_limit_bytes=manifest.limits.code_bytes,
        languages=[Language.of(offered) for offered in allowed_languages(listed).values()],
        statement_languages=sorted({each.language for each in manifest.statements}),
        statement_html=document
        and documents.html(document, f"{page}files/statement/{document.language}/"),
        samples=[
            Sample(interaction=Text.of(shown.interaction), description=shown.description)
            if shown.interaction.content
            else Sample(
                input=Text.of(shown.input),
                output=Text.of(shown.output),
                description=shown.description,
            )
            for shown in shown_samples(manifest)
        ],
        starter_code={
            language: site_store().read(digest).decode(errors="replace")
            for language, digest in manifest.starter_code.items()
        },
        attachments=list(manifest.attachments),
    )


@router.get(
    "/problems/{slug:problem}/kit",
    auth=OPEN["auth"],
    openapi_extra=OPEN["openapi_extra"] | {"responses": {200: ZIP}},
)
def get_problem_kit(request: HttpRequest, problem: Slug, reading: Query[Reading]) -> FileResponse:
    """A zip of the statement with its pictures, whole samples, starter code and attachments."""
    listed = take_seat(request.user, reading.contest).problem(problem)
    KITS.spend(request.user.pk or client_address(request))
    packed = kit.pack(listed, reading.lang)
    return FileResponse(
        packed, as_attachment=True, filename=f"{problem}.zip", content_type="application/zip"
    )
