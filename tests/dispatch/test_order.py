from arena.dispatch.fleet import backlog, offered_languages, stranded_jobs
from arena.dispatch.models import Priority, QueuedJob
from arena.dispatch.queue import promote
from tests.dispatch.jobs import assignment_text, queue, result_of


def taken(pipeline, worker):
    pipeline.step()
    return [assignment_text(assignment) for assignment in worker.take()]


def serve(pipeline, count):
    order = []
    while len(order) < count:
        pipeline.worker.beat()
        pipeline.step()
        (assignment,) = pipeline.worker.take()
        pipeline.worker.send(result_of(assignment))
        order.append(assignment_text(assignment))
    return order


def test_priority_comes_first(pipeline):
    for priority in sorted(Priority, reverse=True):
        queue(priority.name, priority=priority)
    assert serve(pipeline, len(Priority)) == [priority.name for priority in Priority]


def test_owners_take_turns_by_time(pipeline):
    for n in range(3):
        queue(f"long{n}", owner="long", seconds=2)
    for n in range(4):
        queue(f"short{n}", owner="short", seconds=1)
    assert serve(pipeline, 7) == ["short0", "long0", "short1", "short2", "long1", "short3", "long2"]


def test_a_newcomer_overtakes_twenty_long_backlogs(pipeline):
    for owner in range(20):
        for shard in range(3):
            queue(f"{owner}.{shard}", owner=str(owner), seconds=2)
    serve(pipeline, 5)
    queue("quick", owner="newcomer", seconds=0.1)
    assert serve(pipeline, 1) == ["quick"]


def test_a_full_worker_gets_one_more_job_only_if_it_is_brief_and_urgent(pipeline):
    queue("running")
    queue("bulk", seconds=0.1)
    assert taken(pipeline, pipeline.worker) == ["running"]
    queue("long", priority=Priority.INTERACTIVE, seconds=2)
    assert taken(pipeline, pipeline.worker) == []
    for text in ("brief", "another"):
        queue(text, priority=Priority.CONTEST, seconds=0.1)
    assert taken(pipeline, pipeline.worker) == ["brief"]


def test_a_job_waits_for_its_language_and_speed_without_holding_up_others(pipeline):
    queue("java", language="java")
    queue("fast", calibration_seconds=0.05)
    queue("plain")
    assert taken(pipeline, pipeline.worker) == ["plain"]
    assert stranded_jobs() == 2
    assert [(row.waiting, row.running) for row in backlog()] == [(2, 1)]
    assert taken(pipeline, pipeline.add_worker("java", languages=["java"])) == ["java"]
    assert taken(pipeline, pipeline.add_worker("fast", calibration=0.052)) == ["fast"]
    assert set(offered_languages()) == {"python3", "java"}


def test_a_draining_worker_gets_nothing(pipeline):
    pipeline.worker.beat(draining=True)
    queue("job")
    assert taken(pipeline, pipeline.worker) == []


def test_promoted_jobs_take_turns_in_their_new_priority(pipeline):
    for n in range(2):
        queue(f"test{n}", owner="problem")
        queue(f"run{n}", owner="person", priority=Priority.INTERACTIVE)
    promote(QueuedJob.objects.filter(owner="problem"), Priority.INTERACTIVE)
    assert serve(pipeline, 4) == ["test0", "run0", "test1", "run1"]
