"""A coordinator and workers that a test moves a step at a time, over the real Redis and sandbox."""

import base64
import json

import pytest
from django.conf import settings
from msgspec.structs import replace

from arena import environment
from arena.catalog.revisions import create_problem
from arena.contests.access import Seat
from arena.contests.practice import next_label, open_practice
from arena.dispatch.coordinator import Coordinator
from arena.dispatch.store import site_store
from arena.dispatch.wakeups import WAKE_KEY
from arena.submissions import submitting
from arena.submissions.models import UNFINISHED, Judging
from arena.web.redis import site_redis
from judge.redis_keys import KEY_PREFIX
from judge.sandbox.cache import default_folder
from judge.worker.broker import queue_name
from judge.worker.protocol import Abilities, Assignment, Heartbeat, OfferedLanguage
from judge.worker.setup import Setup
from judge.worker.slot import Slot
from judge.worker.uplink import Uplink
from tests.doubling import DOUBLE, doubling


def place(manifest=None, contest=None, **fields):
    """Publish a problem and put it in a contest, or in practice."""
    contest = contest or open_practice([])
    problem = create_problem(manifest or doubling(site_store()))
    return contest.problems.create(problem=problem, label=next_label(contest), **fields)


def submit(user, listed, source=DOUBLE, language="python3", **options):
    contest = type(listed.contest).objects.get(pk=listed.contest_id)
    listed = type(listed).objects.get(pk=listed.pk)
    source = source.encode() if isinstance(source, str) else source
    return submitting.submit(
        Seat(user, contest), listed, language=language, source=source, **options
    )


class SteppedWorker:
    def __init__(self, name, slots=1, languages=("python3",), calibration=0.1):
        offered = tuple(OfferedLanguage(language, language) for language in languages)
        self.heartbeat = Heartbeat(name, Abilities("host", slots, "cpu", "", calibration, offered))
        self.send = Uplink(settings.REDIS_URL).send
        self.beat()

    def beat(self, *holding, draining=False):
        held = tuple((assignment.job_id, assignment.attempt) for assignment in holding)
        self.send(replace(self.heartbeat, holding=held, draining=draining))

    def take(self):
        """The assignments that have been sent to it since it last looked."""
        messages = site_redis().rpop(KEY_PREFIX + queue_name(self.heartbeat.worker), 100) or []
        bodies = (base64.b64decode(json.loads(message)["body"]) for message in messages)
        return [Assignment(**json.loads(body)[1]) for body in bodies]


class Pipeline:
    def __init__(self, slot):
        self.coordinator = Coordinator()
        self.coordinator.take_over()
        self.coordinator._patient_until = 0
        self.slot = slot
        self.worker = None
        self.ran = []

    def add_worker(self, name="worker", **options):
        worker = SteppedWorker(name, **options)
        self.worker = self.worker or worker
        self.step()
        return worker

    def step(self):
        """One batch, with a sweep."""
        site_redis().rpush(WAKE_KEY, "")
        self.coordinator._next_sweep = 0
        self.coordinator.step()

    def work(self):
        """Runs whatever the first worker is given now, and says whether there was anything."""
        self.worker.beat()
        self.step()
        assignments = self.worker.take()
        for assignment in assignments:
            self.ran.append(assignment)
            self.slot.run(assignment)
        return bool(assignments)

    def settle(self):
        for _ in range(200):
            if not self.work() and not Judging.objects.filter(state__in=UNFINISHED).exists():
                self.step()
                if not Judging.objects.filter(state__in=UNFINISHED).exists():
                    return
        raise AssertionError("Grading did not finish.")


@pytest.fixture(scope="session")
def slot():
    slot = Slot(Setup(settings.REDIS_URL, default_folder(), (0,), environment.FILES), 0)
    yield slot
    slot.close()


@pytest.fixture
def idle_pipeline(transactional_db, redis, slot):
    """With no worker yet."""
    return Pipeline(slot)


@pytest.fixture
def pipeline(idle_pipeline):
    idle_pipeline.add_worker()
    return idle_pipeline
