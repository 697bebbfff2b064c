"""What a submission's page hears while its current judgings run.

    {"type": "judging", "judging": 7, "phase": ..., "state": ..., "verdict": ..., ...}
    {"type": "tests", "judging": 7, "tests": [{"number": 3, "verdict": ..., ...}]}

A judging id that the page has not seen means that a rejudge has replaced the result. The owner
and staff have a group each, and what is secret is left out before anything is sent.
"""

from collections.abc import Iterable
from typing import Any

from arena.dispatch.broadcast import relay_on_commit
from arena.submissions.models import Judging, Submission
from judge.grading.reuse import is_detailed
from judge.problem import Test
from judge.results import TestResult

Message = dict[str, Any]


def group_for(submission_id: int, staff: bool) -> str:
    return f"submission.{submission_id}.{'staff' if staff else 'owner'}"


def snapshot(submission: Submission, staff: bool) -> list[Message]:
    """The messages that bring a new listener up to date."""
    messages = []
    for judging in filter(None, (submission.judging, submission.final_judging)):
        messages.append(_state(judging, staff))
        if results := judging.results():
            messages.append(_tests(judging, results.values(), staff))
    return messages


def publish_state(judging: Judging) -> None:
    if judging.is_current:
        for staff in (False, True):
            relay_on_commit(group_for(judging.submission_id, staff), _state(judging, staff))


def publish_tests(judging: Judging, results: Iterable[TestResult]) -> None:
    if judging.is_current and (results := list(results)):
        for staff in (False, True):
            message = _tests(judging, results, staff)
            relay_on_commit(group_for(judging.submission_id, staff), message)


def _state(judging: Judging, staff: bool) -> Message:
    outcome = judging.outcome
    message = {
        "type": "judging",
        "judging": judging.pk,
        "phase": judging.phase,
        "state": judging.state,
        "test_count": judging.test_count,
        "verdict": judging.verdict or None,
        "score": outcome and outcome.score,
        "explanation": outcome.explanation if outcome else "",
        "cpu_seconds": judging.cpu_seconds,
        "memory_bytes": judging.memory_bytes,
    }
    return message | {"fault": judging.fault} if staff else message


def _tests(judging: Judging, results: Iterable[TestResult], staff: bool) -> Message:
    numbered = {test.id: (number, test) for number, test in enumerate(judging.manifest.tests, 1)}
    tests = [_test(*numbered[result.test_id], result, staff) for result in results]
    tests.sort(key=lambda test: test["number"])
    return {"type": "tests", "judging": judging.pk, "tests": tests}


def _test(number: int, test: Test, result: TestResult, staff: bool) -> Message:
    message = {
        "number": number,
        "sample": test.is_sample,
        "verdict": result.verdict,
        "score": result.score,
        "cpu_seconds": result.cpu_seconds,
        "memory_bytes": result.memory_bytes,
        "explanation": result.explanation,
        "team_message": result.team_message,
    }
    # Even a secret test's name can give away what it is for.
    if staff or is_detailed(test):
        message |= {"id": test.id, "name": test.name, "judge_message": result.judge_message}
    return message
