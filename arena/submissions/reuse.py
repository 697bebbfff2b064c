"""Starts a judging with the results that are already known, so that only changed tests run."""

from msgspec.structs import replace

from arena.submissions import reference
from arena.submissions.models import Judging, TestRun
from judge.grading.reuse import is_reusable, result_keys
from judge.results import TestResult

MOST_DONORS = 4


def adopt_known_results(judging: Judging) -> list[TestResult]:
    submission, manifest = judging.submission, judging.manifest
    # Points depend on these results, so they come from the stored ones or from a run.
    sets_points = submission.is_reference and manifest.scored
    donors = _donors(judging) if judging.reuses_results and not sets_points else []
    stored = reference.stored_results(judging) if sets_points else {}
    if not donors and not stored:
        return []

    keys = result_keys(manifest, submission.program, manifest.tests)
    rank = {donor.pk: place for place, donor in enumerate(donors)}
    runs = sorted(TestRun.objects.filter(judging__in=donors), key=lambda run: -rank[run.judging_id])
    # The best donor comes last, and so wins.
    by_key = {run.key: run for run in runs if is_reusable(run.result)}
    adopted = []
    for test_id, key in keys.items():
        if test_id in stored:
            # With no key, since an earlier version of the solver may have earned it.
            adopted.append(TestRun.of(judging, stored[test_id], "", reused=True))
        elif run := by_key.get(key):
            result = replace(run.result, test_id=test_id)
            adopted.append(TestRun.of(judging, result, key, worker=run.worker, reused=True))
    TestRun.objects.bulk_create(adopted)
    if adopted and donors:
        judging.compiler_message = donors[0].compiler_message
    return [run.result for run in adopted]


def _donors(judging: Judging) -> list[Judging]:
    """Finished judgings of the same source at the same speed: its current one, then the newest."""
    submission = judging.submission
    place = submission.contest_problem
    alike = Judging.objects.filter(
        submission__source=submission.source,
        submission__language=submission.language,
        submission__contest_problem__problem=place.problem_id,
        submission__contest_problem__contest__worker_calibration_seconds=(
            place.contest.worker_calibration_seconds
        ),
    )
    done = alike.only("state", "compiler_message").order_by("-id")
    current = [pk for pk in (submission.judging_id, submission.final_judging_id) if pk]
    own = [] if judging.is_current else list(done.filter(pk__in=current))
    newest = list(done.exclude(pk=judging.pk).exclude(rejudge__state="discarded")[:MOST_DONORS])
    return [donor for donor in dict.fromkeys(own + newest) if donor.is_done]
