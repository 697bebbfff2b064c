"""The reference solver's scores, on which everyone's points depend.

A solver that runs against the clock scores differently each time. So its result on a test is
stored once, and every later judging of the reference starts from the stored results.
"""

import hashlib
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from arena.submissions.models import Judging, ReferenceScore, ReferenceTotal
from judge.problem import Test
from judge.results import TestResult, Verdict


def stored_results(judging: Judging) -> dict[str, TestResult]:
    tests = _scored_tests(judging)
    stored = ReferenceScore.objects.filter(problem=judging.submission.contest_problem.problem_id)
    by_key = dict(stored.filter(key__in=tests.values()).values_list("key", "result_json"))
    return {
        test_id: replace(msgspec.json.decode(by_key[key], type=TestResult), test_id=test_id)
        for test_id, key in tests.items()
        if key in by_key
    }


def keep_scores(judging: Judging, results: Mapping[str, TestResult]) -> None:
    """A failure may have been bad luck, so it is not kept, and the next judging runs it again."""
    tests = _scored_tests(judging) if results else {}
    ReferenceScore.objects.bulk_create(
        (
            ReferenceScore(
                problem_id=judging.submission.contest_problem.problem_id,
                key=tests[test_id],
                result_json=msgspec.json.encode(result).decode(),
            )
            for test_id, result in results.items()
            if test_id in tests and result.verdict == Verdict.AC
        ),
        ignore_conflicts=True,
    )


def update_total(judging: Judging) -> None:
    """Call this when a judging of the reference becomes current."""
    if judging.outcome and judging.outcome.score:
        ReferenceTotal.objects.update_or_create(
            contest_problem_id=judging.submission.contest_problem_id,
            phase=judging.phase,
            defaults={"exact": str(judging.outcome.score)},
        )


def _scored_tests(judging: Judging) -> dict[str, str]:
    manifest = judging.manifest
    return {t.id: _key(t) for t in manifest.tests if manifest.scored and not t.is_sample}


def _key(test: Test) -> str:
    given = (test.input, test.args, test.output_validator_args, test.files)
    return hashlib.sha256(msgspec.msgpack.encode(given, order="deterministic")).hexdigest()
