"""The objects that appear while a contest runs."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby

import msgspec
from django.utils import timezone

from arena.clarifications.audiences import readable
from arena.clics import times
from arena.clics.perspective import Object, Perspective
from arena.standings.records import with_ranks
from arena.standings.results import caveats
from arena.submissions.models import Judging, TestRun
from judge.results import Verdict

# The specification wants each change of state strictly after the one before.
A_MOMENT = timedelta(seconds=1)


def submissions(view: Perspective) -> Iterator[Object]:
    for id_, sent in view.sent.items():
        href = f"contests/{view.contest.slug}/submissions/{id_}/files"
        archive = {"href": href, "filename": "files.zip", "mime": "application/zip"}
        with_source = view.seat.is_staff and sent.has_source
        yield {
            "id": str(id_),
            "language_id": sent.language,
            "problem_id": str(sent.attempt.column),
            "team_id": str(sent.attempt.entrant),
            **view.when(view.on_clock(sent)),
            "entry_point": (with_source and sent.entry_point) or None,
            "files": [archive] if with_source else [],
        }


def judgements(view: Perspective) -> Iterator[Object]:
    for judged in view.judged:
        yield {
            "id": str(judged.id),
            "submission_id": str(judged.sent.attempt.id),
            "judgement_type_id": judged.verdict.value,
            **({} if view.pass_fail else {"score": max(judged.points, 0)}),
            **view.when(judged.started_at, "start_"),
            **view.when(judged.finished_at, "end_"),
            "max_run_time": round(judged.cpu_seconds, 3) if view.seat.is_staff else None,
        }


class _Run(msgspec.Struct):
    verdict: Verdict
    cpu_seconds: float = 0


def runs(view: Perspective) -> Iterator[Object]:
    return runs_of(view, [judged.id for judged in view.judged] if view.seat.is_staff else [])


def runs_of(view: Perspective, judgement_ids: Iterable[int]) -> Iterator[Object]:
    """For staff. A test's own time is not kept, so it has that of its judgement's end."""
    judgings = Judging.objects.select_related("revision", "submission__entry__contest")
    by_id = judgings.exclude(revision=None).defer("outcome_json").in_bulk(list(judgement_ids))
    rows = TestRun.objects.filter(judging__in=list(by_id)).order_by("judging")
    stored = rows.values_list("judging", "test_id", "result_json").iterator()
    for id_, tests in groupby(stored, key=lambda row: row[0]):
        judging, submission = by_id[id_], by_id[id_].submission
        results = {test: msgspec.json.decode(text, type=_Run) for _, test, text in tests}
        late_start = (submission.entry.starts_at or view.start) - view.start
        when = view.when((judging.finished_at or submission.created_at) - late_start)
        for ordinal, test in enumerate(judging.manifest.tests, 1):
            if result := results.get(test.id):
                yield {
                    "id": f"{id_}-{ordinal}",
                    "judgement_id": str(id_),
                    "ordinal": ordinal,
                    "judgement_type_id": result.verdict.value,
                    **when,
                    "run_time": round(result.cpu_seconds, 3),
                }


def clarifications(view: Perspective) -> Iterator[Object]:
    """A question and its answer are two objects. Only staff learn who asked."""
    staff = view.seat.is_staff
    teams = {entrant.id for entrant in view.roster.entrants} if staff else set()
    problems = {column.id for column in view.scope.columns}
    for each in readable(view.seat).order_by("id"):
        asker = str(each.asker_id) if each.asker_id in teams else None
        if not (each.is_public or asker):
            continue
        problem = str(each.problem_id) if each.problem_id in problems else None
        question = f"q{each.pk}" if each.question else None
        if question:
            yield {
                "id": question,
                "from_team_id": asker,
                "problem_id": problem,
                "text": each.question,
                **view.when(each.created_at),
            }
        if each.answer:
            yield {
                "id": f"a{each.pk}",
                **({} if each.is_public else {"to_team_ids": [asker]}),
                "reply_to_id": question,
                "problem_id": problem,
                "text": each.answer,
                **view.when(each.answered_at or each.created_at),
            }


def awards(view: Perspective) -> Iterator[Object]:
    leaders = [str(row.id) for rank, row in with_ranks(view.table.rows) if rank == 1 and row.points]
    yield {"id": "winner", "citation": "Winner", "team_ids": leaders}
    rows = {row.id: row for row in view.table.rows}
    pending = [attempt for attempt in view.field.attempts if attempt.result is None]
    for index, column in enumerate(view.table.columns):
        cell = rows[column.first_solver].cells[index] if column.first_solver else None
        certain = cell and not any(
            each.column == column.id and each.seconds < (cell.seconds or 0) for each in pending
        )
        yield {
            "id": f"first-to-solve-{column.id}",
            "citation": f"First to solve problem {column.label}",
            "team_ids": [str(column.first_solver)] if certain else [],
        }


def state(view: Perspective) -> Iterator[Object]:
    contest = view.contest
    freezes_at = view.start + view.duration - contest.freeze if contest.freeze else None
    ended = contest.closes_at if contest.has_ended else None
    finalized = _finalized(view, ended) if ended else None
    # When the result was published is not kept.
    thawed = ended + A_MOMENT if ended and freezes_at and contest.revealed else None
    moments = {
        "started": view.start if contest.has_started else None,
        "frozen": freezes_at if freezes_at and freezes_at <= timezone.now() else None,
        "ended": ended,
        "thawed": thawed,
        "finalized": finalized,
        "end_of_updates": finalized + A_MOMENT
        if finalized and (thawed or not freezes_at)
        else None,
    }
    yield {name: moment and times.absolute(moment) for name, moment in moments.items()}


def _finalized(view: Perspective, ended: datetime) -> datetime | None:
    unjudged = len(view.judged) < len(view.sent)
    if unjudged or caveats(view.contest, view.scope, view.table):
        return None
    return max([ended, *(judged.finished_at for judged in view.judged)]) + A_MOMENT
