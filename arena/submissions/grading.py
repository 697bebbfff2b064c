"""One judging's way from its tests to its outcome. All of this runs in the coordinator.

A judging has no plan to keep in step. Whenever a shard ends, `advance` asks which tests still
matter, cancels the jobs that have none of them, and queues those that no job has. So skipping,
shards that stop early and lost messages all take the same path.
"""

import logging
from collections.abc import Sequence

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone

from arena.contests.models import Contest
from arena.dispatch.handlers import Handler, path_of
from arena.dispatch.models import Priority, QueuedJob
from arena.dispatch.queue import enqueue_all, jobs_of
from arena.submissions import live, pace, streams
from arena.submissions.finishing import finish, finish_with_error
from arena.submissions.models import UNDER_WAY, Judging, TestRun
from judge.grading.outcome import has_custom_grader, needed_tests, outcome
from judge.grading.reuse import result_keys
from judge.jobs.grade import GradeShard, GradingEvent, RunGrader, ShardEnd, for_grading
from judge.problem import Test
from judge.results import Compilation, LiveLines, Outcome, TestResult, Verdict

log = logging.getLogger(__name__)

# When a shard ends this many times sooner than expected, the waiting ones are cut anew.
FAR_QUICKER = 4


def advance(judging: Judging, seconds_per_test: float | None = None) -> None:
    manifest, results = judging.manifest, judging.results()
    needed = needed_tests(manifest, results)
    needed_ids = {test.id for test in needed}
    covered: set[str] = set()
    for job in jobs_of(ShardHandler, judging.pk):
        tests = msgspec.json.decode(job.payload, type=GradeShard).problem.tests
        covered.update(test.id for test in tests)
        # One that is running keeps its row, since it keeps its slot.
        if job.worker_id is None and needed_ids.isdisjoint(test.id for test in tests):
            job.delete()

    if uncovered := [test for test in needed if test.id not in covered]:
        _queue_shards(judging, uncovered, seconds_per_test or pace.first_guess(manifest))
    elif not needed and has_custom_grader(manifest):
        if not jobs_of(GraderHandler, judging.pk).exists():
            job_and_time = (RunGrader(for_grading(manifest, manifest.tests), results), 0.1)
            _queue(judging, [job_and_time], GraderHandler)
    elif not needed:
        decided = outcome(manifest, results)
        assert decided is not None
        finish(judging, decided, results)


def _queue_shards(judging: Judging, tests: list[Test], seconds_per_test: float) -> None:
    manifest, program = judging.manifest, judging.submission.program
    watched = manifest.interactive and judging.priority <= Priority.INTERACTIVE
    shards = [
        GradeShard(for_grading(manifest, run), program, watched, len(run) * seconds_per_test)
        for run in pace.split(tests, seconds_per_test)
    ]
    _queue(judging, [(shard, shard.expected_seconds) for shard in shards], ShardHandler)


def _queue(
    judging: Judging,
    jobs: Sequence[tuple[GradeShard | RunGrader, float]],
    handler: "type[ShardHandler | GraderHandler]",
) -> None:
    submission = judging.submission
    enqueue_all(
        jobs,
        handler,
        subject=judging.pk,
        priority=Priority(judging.priority),
        # By problem too, so that a quick try is not held up by its author's own long ones.
        owner=f"entry:{submission.entry_id}:{submission.contest_problem_id}",
        label=str(submission),
        calibration_seconds=submission.contest_problem.contest.worker_calibration_seconds,
    )


def follow_speed(instance: Contest, **_: object) -> None:
    """Jobs that wait for a speed that no worker has are freed by correcting the contest."""
    judgings = Judging.objects.filter(state__in=UNDER_WAY, submission__entry__contest=instance)
    subjects = judgings.values(text=Cast("pk", TextField()))
    handlers = [path_of(ShardHandler), path_of(GraderHandler)]
    jobs = QueuedJob.objects.filter(handler__in=handlers, subject__in=subjects)
    jobs.update(calibration_seconds=instance.worker_calibration_seconds or 0)


class _JudgingHandler:
    subject: str
    _judging: Judging | None = None

    @property
    def judging(self) -> Judging | None:
        """None once it has ended or been cancelled."""
        if self._judging is None:
            self._judging = Judging.objects.for_grading().filter(pk=self.subject).first()
        return self._judging if self._judging and self._judging.state in UNDER_WAY else None

    def on_failure(self, reason: str) -> None:
        if judging := self.judging:
            jobs_of(ShardHandler, judging.pk).filter(worker=None).delete()
            finish_with_error(judging, reason)


class ShardHandler(_JudgingHandler, Handler[GradeShard]):
    def on_events(self, events: list[GradingEvent]) -> None:
        if (judging := self.judging) is None:
            return
        if judging.state == Judging.State.QUEUED:
            judging.state, judging.started_at = Judging.State.RUNNING, timezone.now()
            judging.save(update_fields=["state", "started_at"])
            log.info("%s: judging %d runs on %s", judging.submission, judging.pk, self.worker)
            live.publish_state(judging)
        for event in events:
            if isinstance(event, Compilation):
                self._compiled(judging, event)
            elif isinstance(event, LiveLines):
                streams.publish(judging, event)
        if results := [event for event in events if isinstance(event, TestResult)]:
            self._record(judging, results)

    def on_result(self, result: ShardEnd) -> None:
        if (judging := self.judging) is None:
            return
        waiting = jobs_of(ShardHandler, judging.pk).filter(worker=None)
        taken = (result.seconds_per_test or 0) * len(self.job.problem.tests)
        if taken and taken * FAR_QUICKER < self.job.expected_seconds:
            waiting.delete()
        # A flawless shard lets nothing be skipped, so only the last ones need look at the whole.
        if not (result.flawless and waiting.exists()):
            advance(judging, result.seconds_per_test)

    def _compiled(self, judging: Judging, compilation: Compilation) -> None:
        # PostgreSQL's text cannot hold a NUL.
        message = compilation.message.replace("\0", "")
        if message != judging.compiler_message:
            judging.compiler_message = message
            judging.save(update_fields=["compiler_message"])
        if not compilation.succeeded:
            jobs_of(ShardHandler, judging.pk).filter(worker=None).delete()
            finish(judging, Outcome(Verdict.CE), {})

    def _record(self, judging: Judging, results: list[TestResult]) -> None:
        """The first result for a test stands, so a repeated attempt changes nothing."""
        ids = [result.test_id for result in results]
        known = set(judging.runs.filter(test_id__in=ids).values_list("test_id", flat=True))
        fresh = {result.test_id: result for result in results if result.test_id not in known}
        problem = self.job.problem
        keys = result_keys(problem, self.job.program, (t for t in problem.tests if t.id in fresh))
        TestRun.objects.bulk_create(
            TestRun.of(judging, result, keys[test_id], worker=self.worker)
            for test_id, result in fresh.items()
        )
        live.publish_tests(judging, fresh.values())
        if self.job.watched:
            streams.forget(judging, fresh)


class GraderHandler(_JudgingHandler, Handler[RunGrader]):
    def on_result(self, result: Outcome) -> None:
        if judging := self.judging:
            finish(judging, result, self.job.results)
