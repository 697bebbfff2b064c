"""The unranked rows that participants chase: the reference solver, and a package's baselines.

Practice has them for every problem, and other contests for scored ones. They follow each new
revision until their contest ends.
"""

from django.db import transaction
from django.db.models import Q

from arena.contests.models import Contest, ContestProblem, Entry
from arena.dispatch.models import Priority
from arena.submissions.models import Submission
from arena.submissions.signals import results_changed
from judge.problem import Problem, Program

REFERENCE_NAME = "Reference solver"

# Each contest problem's revision when it was last looked at.
_seen: dict[int, int] = {}


def follow_revisions(**_: object) -> None:
    never_had = ~Q(pk__in=Submission.objects.filter(is_reference=True).values("contest_problem"))
    open_contests = Q(contest__is_practice=True) | Q(contest__in=Contest.objects.unfinished())
    ready = ContestProblem.objects.filter(
        open_contests | never_had, problem__current__is_ready=True
    )
    for pk, revision in ready.order_by("pk").values_list("pk", "problem__current"):
        if _seen.get(pk) != revision:
            _seen[pk] = revision
            enter_baselines(ContestProblem.objects.get(pk=pk))


def forget(**_: object) -> None:
    _seen.clear()


@transaction.atomic
def enter_baselines(place: ContestProblem) -> None:
    revision = place.problem.current
    assert revision is not None
    manifest = revision.manifest
    wanted = _programs(manifest) if manifest.scored or place.contest.is_practice else {}
    entered = place.submissions.filter(entry__kind=Entry.Kind.BASELINE).exclude(source="")
    existing = {submission.entry.name: submission for submission in entered}
    changed = []
    for name, submission in existing.items():
        if name not in wanted:
            changed.append(submission.pk)
            submission.delete()
    for name, program in wanted.items():
        submission = existing.get(name) or _new_submission(place, name)
        newest = (
            submission.judgings.exclude(rejudge__state="discarded").last()
            if submission.pk
            else None
        )
        same_tests = newest is not None and newest.revision_id in (None, revision.pk)
        if same_tests and submission.program == program:
            continue
        ((submission.file_name, submission.source),) = program.files.items()
        submission.language, submission.entry_point = program.language, program.entry_point or ""
        submission.save()
        judging = submission.judgings.create(priority=Priority.BASELINE)
        if submission.judging is None:
            submission.judging = judging
            submission.save(update_fields=["judging"])
            changed.append(submission.pk)
    if changed:
        results_changed.send(Submission, submission_ids=changed)


def _new_submission(place: ContestProblem, name: str) -> Submission:
    entry, _ = place.contest.entries.get_or_create(kind=Entry.Kind.BASELINE, name=name)
    return Submission(entry=entry, contest_problem=place, is_reference=name == REFERENCE_NAME)


def _programs(manifest: Problem) -> dict[str, Program]:
    """By row name, with the reference first, since points wait for it."""
    jury = {s.name: s.program for s in manifest.submissions if len(s.program.files) == 1}
    rows = {baseline.name[:100]: baseline.submission for baseline in manifest.baselines}
    rows.pop(REFERENCE_NAME, None)
    paths = {REFERENCE_NAME: manifest.reference or "", **rows}
    return {name: jury[path] for name, path in paths.items() if path in jury}
