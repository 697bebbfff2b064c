import base64
import mimetypes
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django import template
from django.db.models import Count, Max, Min, Q
from django.utils.safestring import SafeString, mark_safe

from arena.catalog.models import FINISHED, Preparation
from arena.contests.access import Seat
from arena.workspace.highlighting import highlighted
from judge.grading.showing import Excerpt, ShownRun
from judge.languages import registry
from judge.packages.statements import render_markdown
from judge.results import Verdict

register = template.Library()
register.filter(highlighted)


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(render_markdown(text))


@register.filter
def language_name(language: str) -> str:
    """Only its worker knows a language that was added on another machine."""
    declared = registry.languages().get(language)
    return declared.name if declared else language


@register.inclusion_tag("workspace/problem_table.html")
def problem_table(seat: Seat) -> dict[str, Any]:
    tries = {}
    if seat.entry:
        totals = seat.entry.submissions.values("contest_problem").annotate(
            count=Count("id"),
            accepted=Count("id", filter=Q(judging__verdict="AC")),
            highest=Max("judging__score"),
            lowest=Min("judging__score"),
        )
        tries = {row["contest_problem"]: row for row in totals}
    running = Preparation.objects.filter(purpose=Preparation.Purpose.GENERATE)
    generating = {each.problem_id: each for each in running.exclude(stage__in=FINISHED)}
    rows = [
        (listed, listed.manifest, tries.get(listed.pk), generating.get(listed.problem_id))
        for listed in seat.problems
    ]
    return {"rows": rows, "seat": seat}


@register.simple_tag
def most_telling(runs: Sequence[ShownRun]) -> int:
    """The index of the one to unfold: the first that failed, or else the first."""
    return next((at for at, run in enumerate(runs) if run.result.verdict != Verdict.AC), 0)


@register.simple_tag
def pictures(run: ShownRun, for_staff: bool) -> list[str]:
    """As data addresses: in an `img`, even an SVG can neither run script nor load anything."""
    return [
        f"data:{mimetypes.guess_type(name)[0]};base64,{base64.b64encode(content).decode()}"
        for name, content in run.pictures.items()
        if for_staff or name.startswith("teamimage")
    ]


@register.simple_tag
def marked_lines(shown: Excerpt, other: Excerpt | None) -> list[tuple[str, bool]]:
    """Each line, and whether its tokens differ from those of the other's line."""
    lines = shown.content.splitlines()
    others = other.content.splitlines() if other else lines
    return [
        (line.decode(errors="replace"), line.split() != beside.split())
        for line, beside in zip_longest(lines, others[: len(lines)], fillvalue=b"")
    ]


@register.filter
def exchanges(transcript: Excerpt) -> list[tuple[str, str]]:
    """An `.interaction` file as rows of what the judge said and what the program answered."""
    rows: list[tuple[str, str]] = []
    for line in transcript.content.decode(errors="replace").splitlines():
        if not line.startswith(">"):
            rows.append((line.removeprefix("<"), ""))
        elif rows and not rows[-1][1]:
            rows[-1] = (rows[-1][0], line[1:])
        else:
            rows.append(("", line[1:]))
    return rows
