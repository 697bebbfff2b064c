"""Recording a judging's outcome, and making it the submission's current one."""

import logging
from collections.abc import Mapping

import msgspec
from django.utils import timezone

from arena.submissions import live, reference
from arena.submissions.models import CURRENT, Judging, Submission
from arena.submissions.signals import results_changed
from judge.results import Outcome, TestResult, Verdict

log = logging.getLogger(__name__)


def finish(judging: Judging, outcome: Outcome, results: Mapping[str, TestResult]) -> None:
    ending = {
        "state": Judging.State.DONE,
        "finished_at": timezone.now(),
        "verdict": outcome.verdict.value,
        "score": None if outcome.score is None else float(outcome.score),
        "outcome_json": msgspec.json.encode(outcome).decode(),
        "cpu_seconds": max((result.cpu_seconds for result in results.values()), default=0),
        "memory_bytes": max((result.memory_bytes for result in results.values()), default=0),
        "wall_seconds": sum(result.wall_seconds for result in results.values()),
    }
    for field, value in ending.items():
        setattr(judging, field, value)
    judging.save(update_fields=list(ending))
    submission = judging.submission
    if outcome.verdict == Verdict.JE:
        log.error("%s: judge error: %s", submission, outcome.judge_message)
    else:
        log.info("%s: %s in judging %d", submission, outcome.verdict, judging.pk)

    if submission.is_reference:
        reference.keep_scores(judging, results)
    if judging.rejudge_id is None and not judging.is_current:
        _take_over(judging)
    if judging.is_current:
        if submission.is_reference:
            reference.update_total(judging)
        results_changed.send(Submission, submission_ids=[submission.pk])
        live.publish_state(judging)


def finish_with_error(judging: Judging, cause: str) -> None:
    finish(judging, Outcome(Verdict.JE, judge_message=cause), {})


def _take_over(judging: Judging) -> None:
    """A baseline's old result stays in the table until its new one is ready."""
    submission, field = judging.submission, CURRENT[judging.phase]
    if (getattr(submission, f"{field}_id") or 0) < judging.pk:
        setattr(submission, field, judging)
        submission.save(update_fields=[field])
