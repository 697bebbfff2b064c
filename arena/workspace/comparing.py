"""Which submissions may be compared, and on what."""

from django.db.models import Q, QuerySet

from arena.contests.access import Seat
from arena.contests.models import Entry
from arena.submissions.models import Judging, Submission
from arena.workspace.paired import Comparison, Pair
from judge.results import Verdict


def rivals_of(submission: Submission, seat: Seat) -> QuerySet[Submission]:
    """The same entrant's other graded submissions to the problem, then the baselines."""
    entries = Q(pk=submission.entry_id)
    if seat.sees_standings:
        entries |= Q(contest=seat.contest, kind=Entry.Kind.BASELINE)
    tries = Submission.objects.filter(
        entry__in=Entry.objects.filter(entries).values("pk"),
        contest_problem=submission.contest_problem_id,
    )
    # Listed first, or SQLite would start from all the judgings that are done.
    rivals = Submission.objects.filter(pk__in=list(tries.values_list("pk", flat=True)))
    ungraded = ["", Verdict.CE, Verdict.JE]
    rivals = rivals.exclude(pk=submission.pk).exclude(judging__verdict__in=ungraded)
    rivals = rivals.exclude(judging=None)
    return rivals.select_related("entry", "judging").order_by("-entry__kind", "-id")


def compare(ours: Judging, theirs: Judging) -> Comparison:
    """By score where tests have one, and otherwise by milliseconds on the tests that both pass."""
    manifest = ours.manifest
    our_values, their_values = _measures(ours), _measures(theirs)
    pairs = [
        Pair(number, our_values[test.id], their_values[test.id])
        for number, test in enumerate(manifest.tests, 1)
        if test.id in our_values and test.id in their_values
    ]
    return Comparison(pairs, lower_is_better=manifest.minimise or not manifest.scored)


def _measures(judging: Judging) -> dict[str, float]:
    manifest, results = judging.manifest, judging.results()
    if not manifest.scored:
        passed = (result for result in results.values() if result.verdict == Verdict.AC)
        return {result.test_id: round(result.cpu_seconds * 1000) for result in passed}
    scores = judging.outcome.test_scores if judging.outcome else {}
    # A failed test is worth nothing, which is no number at all where less is better.
    failed = {
        test.id: 0.0
        for test in manifest.tests
        if not (test.is_sample or manifest.minimise) and test.id in results
        if results[test.id].verdict != Verdict.AC
    }
    return failed | {test_id: float(score) for test_id, score in scores.items()}
