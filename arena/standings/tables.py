"""Tables for the rest of the site: the APIs, final tests and rejudge previews."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.http import Http404
from msgspec import Struct
from msgspec.structs import replace

from arena.contests.access import Seat
from arena.contests.models import Contest, ContestProblem
from arena.standings.compute import compute_table, group_attempts
from arena.standings.formats import FORMATS
from arena.standings.loading import Loader
from arena.standings.records import Field, Table, with_ranks
from arena.standings.scope import Audience, may_watch, scope_for, scope_of
from arena.standings.stored_results import to_result
from arena.submissions.models import Judging, Phase


def check_access(seat: Seat, audience: Audience) -> None:
    if not may_watch(seat, audience):
        raise Http404("These standings are hidden.")


def field_for(seat: Seat, audience: Audience = "public") -> Field:
    """Straight from the database, without any result that this viewer may not know."""
    check_access(seat, audience)
    return Loader(seat.contest, scope_for(seat, audience)).field()


def fresh_table(seat: Seat, audience: Audience = "public") -> Table:
    """Takes time in proportion to the contest's size; a snapshot does not."""
    return compute_table(field_for(seat, audience))


def finalists(contest_problem: ContestProblem) -> list[int]:
    """The ids of the submissions that the final tests have to run."""
    contest = contest_problem.contest
    loader = Loader(contest, scope_of(contest, "jury"))
    loader.entrants()
    attempts = loader.attempts(Q(contest_problem=contest_problem) & ~Q(source=""))
    choose = FORMATS[contest.format].finalists
    by_entrant = group_attempts(attempts)[contest_problem.pk]
    return sorted(attempt.id for made in by_entrant.values() for attempt in choose(made))


class RankChange(Struct, frozen=True):
    contest: Contest
    entry_id: int
    name: str
    rank_before: int
    rank_after: int
    points_before: float
    points_after: float
    penalty_before: int
    penalty_after: int


def rank_changes(judgings: QuerySet[Judging]) -> list[RankChange]:
    """Whose rank or total would change if these became current. Unfinished ones are ignored."""
    by_contest: dict[int, list[Judging]] = defaultdict(list)
    for judging in judgings.exclude(verdict="").select_related("submission__contest_problem"):
        by_contest[judging.submission.contest_problem.contest_id].append(judging)
    changes = []
    for contest in Contest.objects.filter(pk__in=by_contest):
        field = Loader(contest, scope_of(contest, "jury")).field()
        before = {row.id: (rank, row) for rank, row in with_ranks(compute_table(field).rows)}
        for rank, row in with_ranks(compute_table(_rejudged(field, by_contest[contest.pk])).rows):
            was, old = before[row.id]
            if rank and was and (was, old.points, old.penalty) != (rank, row.points, row.penalty):
                totals = old.points, row.points, old.penalty, row.penalty
                changes.append(RankChange(contest, row.id, row.name, was, rank, *totals))
    return changes


def _rejudged(field: Field, judgings: Iterable[Judging]) -> Field:
    attempts = {attempt.id: attempt for attempt in field.attempts}
    columns = {column.id: column for column in field.columns}
    with_tests = FORMATS[field.rules.format].reads_tests
    for judging in judgings:
        if (attempt := attempts.get(judging.submission_id)) is None:
            continue
        result = to_result(judging.verdict, judging.score, judging.outcome_json, with_tests)
        final = judging.phase == Phase.FINAL
        attempts[attempt.id] = replace(attempt, **{"final_result" if final else "result": result})
        column = columns[attempt.column]
        if judging.submission.is_reference and result and final == column.in_final_phase:
            columns[column.id] = replace(column, par=result.score)
    return replace(field, columns=list(columns.values()), attempts=list(attempts.values()))
