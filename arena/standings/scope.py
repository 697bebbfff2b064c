"""Which table someone is shown: its rules, its columns and what it holds back."""

from datetime import timedelta
from typing import Literal

from django.utils import timezone
from msgspec import Struct

from arena.contests.access import Seat, reserved_problem_ids
from arena.contests.models import Contest, ContestProblem, Entry
from arena.standings.formats.base import FULL_POINTS
from arena.standings.records import Column, Rules
from arena.submissions.models import FinalRound, Phase, ReferenceTotal
from judge.problem import LegacyScoring, Problem

Audience = Literal["public", "jury"]


class Replay(Struct, frozen=True):
    """A virtual entrant's view: the original field as it stood at their own elapsed time."""

    entry: int
    seconds: float


class Scope(Struct, frozen=True):
    rules: Rules
    columns: list[Column]
    # Whether results of submissions made during the freeze are hidden.
    conceals: bool = False
    replay: Replay | None = None


def may_watch(seat: Seat, audience: Audience) -> bool:
    return seat.is_staff if audience == "jury" else seat.sees_standings


def scope_of(contest: Contest, audience: Audience, conceals: bool = False) -> Scope:
    listed = _problems(contest)
    conceals |= audience == "public" and bool(contest.freeze) and not contest.revealed
    if audience == "public" and contest.is_practice:
        reserved = reserved_problem_ids()
        listed = [each for each in listed if each.problem_id not in reserved]
    if audience == "public" and not contest.has_started:
        listed = []
    # Which submission goes on to the final tests depends on verdicts behind the freeze.
    return Scope(rules_of(contest), _columns(listed, with_final_phase=not conceals), conceals)


def is_replay(seat: Seat, audience: Audience) -> bool:
    return audience == "public" and seat.entry is not None and seat.entry.kind == Entry.Kind.VIRTUAL


def scope_for(seat: Seat, audience: Audience) -> Scope:
    """A virtual entrant is compared with the field on the provisional tests."""
    contest, entry = seat.contest, seat.entry
    if not (is_replay(seat, audience) and entry and entry.starts_at):
        return scope_of(contest, audience)
    running = seat.is_competing
    elapsed = timezone.now() - entry.starts_at if running else timedelta.max
    return Scope(
        rules_of(contest),
        _columns(_problems(contest), with_final_phase=False),
        conceals=bool(contest.freeze) and (running or not contest.revealed),
        replay=Replay(entry.pk, elapsed.total_seconds()),
    )


def seconds_until_freeze(seat: Seat, scope: Scope) -> float | None:
    """Negative once results are being held back, and None if they never will be."""
    contest = seat.contest
    if not (scope.conceals and contest.freeze and contest.duration and contest.starts_at):
        return None
    since_start = (timezone.now() - contest.starts_at).total_seconds()
    elapsed = scope.replay.seconds if scope.replay else since_start
    return (contest.duration - contest.freeze).total_seconds() - elapsed


def rules_of(contest: Contest) -> Rules:
    return Rules(contest.format, contest.penalty_minutes)


def _problems(contest: Contest) -> list[ContestProblem]:
    return list(contest.problems.select_related("problem__current").exclude(problem__current=None))


def _columns(listed: list[ContestProblem], with_final_phase: bool) -> list[Column]:
    totals = {
        (total.contest_problem_id, total.phase): float(total.total)
        for total in ReferenceTotal.objects.filter(contest_problem__in=listed)
    }
    rounds = FinalRound.objects.filter(contest_problem__in=listed if with_final_phase else [])
    begun = set(rounds.values_list("contest_problem", flat=True))
    columns = []
    for each in listed:
        assert each.problem.current
        problem = each.problem.current.manifest
        maximum = _maximum(problem) if problem.scored else None
        phase = Phase.FINAL if each.pk in begun else Phase.PROVISIONAL
        by_reference = problem.scored and problem.reference
        columns.append(
            Column(
                each.pk,
                each.label,
                weight=float(each.weight),
                scored=problem.scored,
                minimise=problem.scored and problem.minimise,
                par=totals.get((each.pk, phase)) if by_reference else maximum or FULL_POINTS,
                full_score=maximum,
                has_final_tests=each.final_tests,
                in_final_phase=each.pk in begun,
            )
        )
    return columns


def _maximum(problem: Problem) -> float | None:
    rules = {group.name: group.scoring for group in problem.groups}
    root = rules.get("")
    deciding = root if isinstance(root, LegacyScoring) else rules.get("secret")
    return float(deciding.max_score) if deciding and deciding.max_score else None
