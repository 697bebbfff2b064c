"""What staff want to know before applying a rejudge, or waiting for one."""

from dataclasses import dataclass

from django.db.models import Avg, Case, Count, F, Q, QuerySet, When

from arena.contests.models import ContestProblem
from arena.dispatch.fleet import slot_count
from arena.submissions.models import CURRENT, UNFINISHED, Judging, Rejudge, Submission
from arena.submissions.pace import first_guess
from judge.grading.outcome import in_phase
from judge.grading.reuse import result_keys
from judge.problem import Problem, Program

# The coordinator's work for each judging, which no number of workers shortens.
OVERHEAD_SECONDS = 0.02
RECENT = 50


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    judge_errors: int
    # None until something has finished, or while there is no worker.
    seconds_left: float | None


def progress(judgings: QuerySet[Judging]) -> Progress:
    """Of a rejudge's judgings, or a final round's."""
    counts = judgings.aggregate(
        total=Count("pk"),
        left=Count("pk", filter=Q(state__in=UNFINISHED)),
        errors=Count("pk", filter=Q(verdict="JE")),
    )
    ends = judgings.exclude(finished_at=None).order_by("-finished_at")
    recent = list(ends.values_list("finished_at", flat=True)[:RECENT])
    seconds_left = None
    if len(recent) > 1 and recent[0] and recent[-1] and slot_count():
        seconds_left = counts["left"] * (recent[0] - recent[-1]).total_seconds() / (len(recent) - 1)
    return Progress(
        counts["total"] - counts["left"], counts["total"], counts["errors"], seconds_left
    )


def changes(rejudge: Rejudge) -> QuerySet[Judging]:
    """Its finished judgings whose verdict or score differs, with `old_verdict` and `old_score`."""

    def old(column: str) -> Case:
        cases = [When(replaced__isnull=False, then=F(f"replaced__{column}"))]
        cases += [When(phase=p, then=F(f"submission__{f}__{column}")) for p, f in CURRENT.items()]
        return Case(*cases)

    done = rejudge.judgings.filter(state=Judging.State.DONE)
    compared = done.annotate(old_verdict=old("verdict"), old_score=old("score"))
    same_score = Q(score=F("old_score"), score__isnull=False, old_score__isnull=False)
    same_score |= Q(score=None, old_score__isnull=True)
    differing = compared.exclude(same_score & Q(verdict=F("old_verdict")))
    return differing.select_related("submission__entry").order_by("submission", "id")


def rejudge_seconds(
    submissions: QuerySet[Submission], candidate: Problem | None = None, rerun: bool = False
) -> float:
    """How long a rejudge would take on the present workers, if they had nothing else to do."""
    seconds = 0.0
    counts = submissions.order_by().values_list("contest_problem").annotate(Count("pk"))
    for pk, count in counts:
        place = ContestProblem.objects.get(pk=pk)
        assert place.problem.current is not None
        current = in_phase(place.problem.current.manifest, "provisional")
        wanted = in_phase(candidate, "provisional") if candidate else current
        tests = len(wanted.tests) if rerun else len(_keys(wanted) - _keys(current))
        seconds += _seconds(place, count, tests)
    return seconds


def final_tests_seconds(place: ContestProblem) -> float:
    """How long the final tests would take, with one submission from each entrant so far."""
    assert place.problem.current is not None
    manifest = in_phase(place.problem.current.manifest, "final")
    tests = len(manifest.tests) + sum(r.count for r in manifest.recipes if r.phase == "final")
    return _seconds(place, place.submissions.values("entry").distinct().count(), tests)


def _seconds(place: ContestProblem, judgings: int, tests: int) -> float:
    assert place.problem.current is not None
    newest = place.submissions.order_by("-id").values_list("judging", flat=True)[:RECENT]
    recent = Judging.objects.filter(pk__in=list(newest), test_count__gt=0, state=Judging.State.DONE)
    pace = recent.aggregate(pace=Avg(F("wall_seconds") / F("test_count")))["pace"]
    work = judgings * tests * (pace or first_guess(place.problem.current.manifest))
    slots = slot_count(place.contest.worker_calibration_seconds)
    return judgings * OVERHEAD_SECONDS + work / max(slots, 1)


def _keys(problem: Problem) -> set[str]:
    return set(result_keys(problem, Program({}, ""), problem.tests).values())
