"""The keeper, stepped by hand, with a real Redis and a stand-in for a browser."""

import json
import random

import pytest
from channels.layers import get_channel_layer

from arena.dispatch.models import Notice
from arena.dispatch.signals import topics
from arena.standings import keeper, shelf
from arena.standings.formats import FORMATS
from arena.submissions.models import ReferenceTotal, Submission
from tests.cast import HOUR
from tests.standings.stage import judge, make_round, submit

pytestmark = pytest.mark.django_db
SNAPSHOT = "/contests/round/standings/snapshot.json"


class Coordinator:
    def __init__(self):
        self.keeper, self.now = keeper.Keeper(), 0

    def step(self):
        for notice in Notice.objects.filter(topic__startswith="standings").order_by("id"):
            topics[notice.topic].deliver(notice.payload)
            notice.delete()
        self.now += keeper.HEARTBEAT_SECONDS
        self.keeper.step(keeper.inbox.take(0), self.now)


class Browser:
    def __init__(self, client, redis, contest, audience="public"):
        self.client, self.audience, self.fetches = client, audience, 0
        self.socket = redis.pubsub()
        self.socket.subscribe(f"asgi__group__{shelf.name_of(contest.pk, audience)}")
        self.socket.get_message(timeout=30)
        self.table = self.fetch()

    def fetch(self):
        table = self.client.get(SNAPSHOT, {"audience": self.audience}).json()
        return table | {"rows": {row[0]: row for row in table["rows"]}}

    def frames(self):
        self.socket.ping()
        while (message := self.socket.get_message(timeout=30))["type"] != "pong":
            yield json.loads(get_channel_layer().deserialize(message["data"])["text"])

    def follow(self):
        for frame in list(self.frames()):
            table = self.table
            same_epoch = frame["epoch"] == table["epoch"]
            if same_epoch and frame["number"] == table["number"] + 1 and "rows" in frame:
                table["rows"] |= {row[0]: row for row in frame.pop("rows")}
                for gone in frame.pop("removed", ()):
                    del table["rows"][gone]
                table |= frame
            elif not (same_epoch and frame["number"] <= table["number"]):
                self.table, self.fetches = self.fetch(), self.fetches + 1


@pytest.fixture
def coordinator():
    keeper.inbox.take(0)
    return Coordinator()


def from_the_database(browser, redis):
    redis.flushall()
    table = browser.fetch()
    assert table["epoch"] is None
    return table | {key: browser.table[key] for key in ("epoch", "number")}


def something_happens(rng, entries):
    dice, entry = rng.random(), rng.choice(entries)
    verdict = rng.choice(["AC", "AC", "WA", "CE", "JE", ""])
    tests = [rng.choice([None, 1, 2, 5]) for _ in range(3)]
    made = list(Submission.objects.all())
    if dice < 0.55 or not made:
        submit(entry, rng.choice("AB"), rng.randrange(200, 270), verdict, tests=tests)
    elif dice < 0.8:
        judge(rng.choice(made), verdict, tests=tests)
    elif dice < 0.85:
        rng.choice(made).delete()
    elif dice < 0.95:
        entry.disqualified = not entry.disqualified
        entry.save()
    else:
        entries.append(entry.contest.entries.create(name="newcomer"))


@pytest.mark.parametrize("form", FORMATS)
def test_a_snapshot_and_its_frames_equal_a_fresh_snapshot(
    client, redis, organiser, coordinator, form
):
    rng = random.Random(form)
    contest = make_round(format=form, scored="B", freeze=HOUR)
    ReferenceTotal.objects.create(
        contest_problem=contest.problems.last(), phase="provisional", exact="9"
    )
    entries = [contest.entries.create(name=name) for name in "abcd"]
    client.force_login(organiser)
    coordinator.step()
    browsers = [Browser(client, redis, contest, audience) for audience in ("public", "jury")]
    for _ in range(5):
        for _ in range(6):
            something_happens(rng, entries)
        coordinator.step()
        for browser in browsers:
            browser.follow()
            assert browser.table == browser.fetch()
        for browser in browsers:
            assert browser.table == from_the_database(browser, redis)
    assert [browser.fetches for browser in browsers] == [0, 0]
    assert browsers[1].table["number"] == 5


def test_fault_32_a_frame_carries_only_the_changed_row_and_a_frozen_verdict_sends_none(
    client, redis, coordinator
):
    contest = make_round(freeze=HOUR)
    entries = [contest.entries.create(name=name) for name in "abcd"]
    coordinator.step()
    browser = Browser(client, redis, contest)
    submit(entries[3], "A", 10)
    frozen = submit(entries[3], "B", 250, "")
    coordinator.step()
    frame, heartbeat = browser.frames()
    assert [row[1] for row in frame["rows"]] == ["d"]

    judge(frozen)
    coordinator.step()
    assert list(browser.frames()) == [heartbeat]


def test_fault_33_a_rejudge_leaves_one_first_solver_in_a_live_table(client, redis, coordinator):
    contest = make_round(labels="A")
    ann, bob = (contest.entries.create(name=name) for name in ("ann", "bob"))
    earliest = submit(ann, "A", 5, "WA")
    submit(bob, "A", 10)
    coordinator.step()
    browser = Browser(client, redis, contest)
    for verdict, first in ("AC", ann), ("WA", bob):
        judge(earliest, verdict)
        coordinator.step()
        browser.follow()
        assert [column["first_solver"] for column in browser.table["columns"]] == [first.pk]
    assert browser.fetches == 0


def test_a_lost_frame_a_restart_and_new_rules_are_each_caught_up(client, redis, coordinator):
    contest = make_round()
    entry = contest.entries.create(name="ann")
    coordinator.step()
    browser = Browser(client, redis, contest)

    def solved_after(step):
        step()
        browser.follow()
        return browser.table["rows"][entry.pk][6]

    submit(entry, "A", 10)
    coordinator.step()
    list(browser.frames())
    assert solved_after(coordinator.step) == 1

    submit(entry, "B", 20)
    Notice.objects.all().delete()
    restarted = Coordinator()
    assert solved_after(restarted.step) == 2

    contest.problems.update(weight=3)
    assert solved_after(restarted.step) == 6
    assert browser.fetches == 3


def test_a_past_contest_is_kept_once_someone_looks(client, coordinator):
    make_round(starts_in=-100 * HOUR)
    coordinator.step()
    assert client.get(SNAPSHOT).json()["epoch"] is None
    coordinator.step()
    assert client.get(SNAPSHOT).json()["epoch"]


def test_the_page_and_its_data_take_the_same_queries_at_any_size(
    client, coordinator, django_assert_max_num_queries
):
    contest = make_round()
    for name in range(30):
        submit(contest.entries.create(name=name), "A", 1)
    coordinator.step()
    for path, most in ("", 4), ("snapshot.json", 2), ("viewer.json", 6):
        with django_assert_max_num_queries(most):
            assert client.get(f"/contests/round/standings/{path}").status_code == 200
