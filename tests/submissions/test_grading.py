import json

import msgspec
import pytest
from channels.layers import get_channel_layer
from hypothesis import given
from hypothesis import strategies as st

from arena.dispatch import handover
from arena.dispatch.models import QueuedJob
from arena.dispatch.store import site_store
from arena.submissions import live, pace
from judge.jobs import grade
from judge.redis_keys import REPORTS_KEY
from judge.worker.protocol import Report
from tests.stepped import DOUBLE, doubling, place, submit

WRONG_ON_2 = "n = int(input())\nprint(5 if n == 2 else 2 * n)"


@pytest.fixture
def one_test_a_shard(monkeypatch):
    monkeypatch.setattr(pace, "MOST_TESTS_IN_SHARD", 1)
    monkeypatch.setattr(handover, "BRIEF_SECONDS", 0)


def shard_size(assignment):
    return len(json.loads(assignment.job)["problem"]["tests"])


def judged(pipeline, submission):
    pipeline.settle()
    submission.refresh_from_db()
    return submission.judging


def test_a_short_submission_is_one_job(pipeline, participant, monkeypatch, caplog):
    monkeypatch.setattr(grade, "LEAST_PATIENCE_SECONDS", 60)
    submission = submit(participant, place(doubling(site_store(), "short")))
    judging = judged(pipeline, submission)
    assert (judging.verdict, judging.test_count, judging.runs.count()) == ("AC", 4, 4)
    assert len(pipeline.ran) == 1
    followed = [line for line in caplog.messages if f"submission {submission.pk}" in line]
    assert len(followed) >= 3


def test_a_compile_error_cancels_the_other_shards(pipeline, participant, one_test_a_shard):
    judging = judged(pipeline, submit(participant, place(), "def ("))
    assert (judging.verdict, len(pipeline.ran)) == ("CE", 1)
    assert "SyntaxError" in judging.compiler_message


def test_tests_after_a_failure_are_skipped(pipeline, participant, one_test_a_shard):
    judging = judged(
        pipeline, submit(participant, place(doubling(site_store(), tests=9)), WRONG_ON_2)
    )
    assert (judging.verdict, judging.outcome.deciding_test_id) == ("WA", "secret/2")
    assert len(pipeline.ran) == 3
    assert not QueuedJob.objects.exists()


def test_the_first_failure_in_package_order_decides(idle_pipeline, participant, one_test_a_shard):
    worker = idle_pipeline.add_worker(slots=4)
    submission = submit(participant, place(), f"{WRONG_ON_2}\nassert n < 3")
    idle_pipeline.step()
    for assignment in reversed(worker.take()):
        assert not submission.judgings.get().verdict
        worker.beat()
        idle_pipeline.slot.run(assignment)
        idle_pipeline.step()
    assert submission.judgings.get().verdict == "WA"


def test_a_shard_that_runs_long_stops_and_the_rest_is_queued(pipeline, participant, monkeypatch):
    monkeypatch.setattr(grade, "LEAST_PATIENCE_SECONDS", 0)
    judging = judged(
        pipeline, submit(participant, place(), f"import time; time.sleep(0.06); {DOUBLE}")
    )
    assert (judging.verdict, judging.runs.count()) == ("AC", 4)
    assert [shard_size(assignment) for assignment in pipeline.ran[:2]] == [4, 3]


def test_shards_that_were_cut_for_a_slow_program_are_merged(pipeline, participant, monkeypatch):
    monkeypatch.setattr(pace, "first_guess", lambda _: 1000)
    monkeypatch.setattr(pace, "SHARD_SECONDS", 1000)
    assert judged(pipeline, submit(participant, place())).verdict == "AC"
    assert [shard_size(assignment) for assignment in pipeline.ran] == [1, 3]


def test_lost_and_repeated_reports_change_nothing(pipeline, participant, redis):
    submission = submit(participant, place())
    pipeline.work()
    for encoded in redis.lpop(REPORTS_KEY, 100):
        report = msgspec.json.decode(encoded, type=Report)
        kept = tuple(event for event in report.events if b"secret/1" not in bytes(event))
        pipeline.worker.send(msgspec.structs.replace(report, events=kept * 2))
    judging = judged(pipeline, submission)
    assert (judging.verdict, judging.runs.count()) == ("AC", 4)


def test_a_job_that_always_fails_is_a_judge_error_for_staff(pipeline, participant):
    submission = submit(participant, place(), f"{DOUBLE}  # about to be lost")
    site_store().path(submission.source).unlink()
    judging = judged(pipeline, submission)
    assert judging.verdict == "JE"
    assert "No such file" in judging.fault
    assert "No such file" not in str(live.snapshot(submission, staff=False))


def test_the_same_source_is_not_run_twice(pipeline, participant, rival):
    listed = place()
    judged(pipeline, submit(participant, listed, WRONG_ON_2))
    pipeline.ran.clear()
    assert judged(pipeline, submit(rival, listed, WRONG_ON_2)).verdict == "WA"
    assert pipeline.ran == []


@pytest.mark.parametrize("staff", [False, True])
def test_live_events_add_up_to_the_snapshot_and_keep_secrets(pipeline, participant, redis, staff):
    submission = submit(participant, place(), WRONG_ON_2)
    with redis.pubsub() as listener:
        listener.subscribe(f"asgi__group__{live.group_for(submission.pk, staff)}")
        listener.get_message(timeout=5)
        judged(pipeline, submission)
        heard = iter(lambda: listener.get_message(timeout=0.05), None)
        events = [json.loads(get_channel_layer().deserialize(m["data"])["text"]) for m in heard]
    state, tests = json.loads(msgspec.json.encode(live.snapshot(submission, staff)))
    assert events[-1] == state
    assert [test for event in events for test in event.get("tests", ())] == tests["tests"]
    assert [test["verdict"] for test in tests["tests"]] == ["AC", "AC", "WA"]
    assert bool(tests["tests"][2].get("judge_message")) == staff
    assert ("secret/2" in str(events)) == staff


@given(st.integers(1, 700), st.floats(0.0001, 30))
def test_shards_keep_the_order_and_the_budget(count, seconds):
    shards = pace.split(range(count), seconds)
    assert [test for shard in shards for test in shard] == list(range(count))
    assert all(len(shard) == 1 or len(shard) * seconds <= 2.0001 for shard in shards)
