"""No job is left unfinished for good, and none is recorded twice."""

from datetime import timedelta

import pytest
from django.db import OperationalError, transaction
from django.utils import timezone

from arena.dispatch import handover
from arena.dispatch.models import QueuedJob, Worker
from arena.dispatch.recording import MAX_ERRORS, MAX_LOST_LEASES
from arena.dispatch.signals import Topic
from arena.dispatch.waiting import JobFailed, run_and_wait
from judge.redis_keys import REPORTS_KEY
from judge.worker.broker import celery_app
from judge.worker.protocol import Farewell, Report
from tests.dispatch.jobs import Echo, Listener, queue, result_of


def hand_out(pipeline):
    pipeline.worker.beat()
    pipeline.step()
    (assignment,) = pipeline.worker.take()
    return assignment


def let_leases_run_out():
    QueuedJob.objects.update(lease_until=timezone.now())


def test_events_come_before_the_result(pipeline, heard):
    queue("done")
    pipeline.settle()
    assert heard == [1, 2, "done"]
    assert not QueuedJob.objects.exists()


def test_a_lost_hand_off_is_repeated_and_the_older_attempt_is_dropped(pipeline, heard):
    queue("done")
    first = hand_out(pipeline)
    let_leases_run_out()
    second = hand_out(pipeline)
    pipeline.worker.send(result_of(first))
    pipeline.step()
    assert heard == []
    for _ in range(2):
        pipeline.worker.send(result_of(second))
    pipeline.step()
    assert heard == ["done"]


def test_a_hand_off_that_cannot_be_sent_is_repeated(pipeline, monkeypatch):
    queue("job")
    with monkeypatch.context() as patch:
        patch.setattr(handover, "_celery", lambda: celery_app("unix:///nowhere/redis.sock"))
        pipeline.step()
    let_leases_run_out()
    assert hand_out(pipeline).attempt == 2


def test_a_heartbeat_renews_the_lease(pipeline):
    queue("slow")
    assignment = hand_out(pipeline)
    let_leases_run_out()
    pipeline.worker.beat(assignment)
    pipeline.step()
    assert pipeline.worker.take() == []
    assert QueuedJob.objects.get().attempt == 1


def test_a_killed_workers_job_goes_to_another(pipeline):
    queue("job")
    hand_out(pipeline)
    Worker.objects.update(last_seen=timezone.now() - timedelta(minutes=1))
    (assignment,) = pipeline.add_worker("second").take()
    assert assignment.attempt == 2
    assert [worker.name for worker in Worker.objects.live()] == ["second"]


def test_a_worker_that_leaves_returns_its_jobs_unmarked(pipeline):
    queue("job")
    hand_out(pipeline)
    pipeline.worker.send(Farewell("worker"))
    pipeline.step()
    assert list(QueuedJob.objects.values_list("worker", "lost_leases")) == [(None, 0)]


def test_a_job_that_always_raises_fails_after_a_few_tries(pipeline, heard):
    queue("fail")
    while pipeline.work():
        pass
    assert len(pipeline.ran) == MAX_ERRORS
    assert heard == ["failed: RuntimeError: out of order"]


def test_a_job_that_is_always_lost_fails_in_the_end(pipeline, heard):
    queue("poison")
    for _ in range(MAX_LOST_LEASES):
        hand_out(pipeline)
        let_leases_run_out()
    pipeline.step()
    assert heard == [f"failed: The job was lost {MAX_LOST_LEASES} times, last by worker."]


def test_a_broken_handler_fails_its_own_job_only(pipeline, heard):
    queue("unrecordable")
    queue("fine")
    while pipeline.work():
        pass
    endings = [item for item in heard if isinstance(item, str)]
    assert endings == ["failed: Recording the result failed: ValueError('unrecordable')", "fine"]


def test_a_result_survives_an_outage_of_the_database(pipeline, heard, monkeypatch):
    def refuse(*_):
        raise OperationalError("database or disk is full")

    queue("done")
    pipeline.worker.send(result_of(hand_out(pipeline)))
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(Listener, "on_result", refuse)
        pipeline.step()
    assert QueuedJob.objects.get().errors == 0
    pipeline.step()
    assert heard == ["done"]


def test_nonsense_from_redis_is_skipped(pipeline, heard, redis):
    queue("done")
    assignment = hand_out(pipeline)
    redis.rpush(REPORTS_KEY, b"\x80 not json", b'{"type": "Report"}')
    pipeline.worker.send(result_of(assignment))
    pipeline.step()
    assert heard == ["done"]


def test_news_survives_an_emptied_redis_but_not_a_rollback(pipeline, redis):
    topic, news = Topic("tests.news"), []
    topic.connect(news.append)
    topic.send("kept")
    with transaction.atomic():
        topic.send("undone")
        transaction.set_rollback(True)
    redis.flushall()
    pipeline.step()
    pipeline.step()
    assert news == ["kept"]


def test_a_view_that_waits_in_vain_cancels_its_job(idle_pipeline):
    with pytest.raises(JobFailed, match="too busy"):
        run_and_wait(Echo("late"), owner="a", timeout=0.01)
    assert not QueuedJob.objects.exists()


def test_a_failed_job_waits_for_another_worker(pipeline, heard):
    queue("done")
    first = hand_out(pipeline)
    queue("other")
    second = pipeline.add_worker("second")
    (busy,) = second.take()
    pipeline.worker.send(Report(first.job_id, first.attempt, error="This worker is broken."))
    pipeline.step()
    assert pipeline.worker.take() == []
    second.send(result_of(busy))
    second.beat()
    pipeline.step()
    assert [assignment.job_id for assignment in second.take()] == [first.job_id]
