import json
import random

import httpx
import pytest
from asgiref.sync import async_to_sync, sync_to_async

from arena.clics import feed, journal
from arena.standings.reveal import publish_result
from arena.submissions.models import Submission
from tests.cast import HOUR, PASSWORD
from tests.clics.spectator import Spectator, frozen_round, replay, with_a_run
from tests.standings import stage


@pytest.mark.parametrize("username", [None, "organiser"])
def test_resuming_from_any_token_arrives_at_the_endpoints(organiser, username):
    contest, chance = frozen_round(), random.Random(5)
    viewer, had = Spectator(username), []
    for step in range(12):
        entry = chance.choice(contest.entries.order_by("id"))
        match step % 4:
            case 0:
                with_a_run(stage.submit(entry, "B", chance.randrange(265), "TLE"))
            case 1:
                with_a_run(stage.judge(chance.choice(Submission.objects.order_by("id")), "AC"))
            case 2:
                entry.disqualified = not entry.disqualified
            case 3:
                entry.name = entry.affiliation = f"Renamed {step}"
        entry.save()
        news = viewer.events(**{"since_token": had[-1]["token"]} if had else {})
        expected = viewer.everything()
        assert replay(had + news) == replay(viewer.events()) == expected
        had += news[: chance.randrange(len(news) + 1)]


def test_objects_follow_those_that_they_refer_to(organiser):
    frozen_round()
    seen = set()
    for event in Spectator("organiser").events():
        for name, value in event["data"].items():
            if name.endswith("_id") and value:
                owner = {"from_team_id": "team", "reply_to_id": "clarification"}.get(
                    name, name[:-3]
                )
                assert (owner.replace("_", "-") + "s", value) in seen
        seen.add((event["type"], event["id"]))


def test_a_token_gives_only_what_came_after_it(db):
    contest, public = frozen_round(), Spectator()
    events = public.events()
    assert public.events(since_token=events[20]["token"]) == events[21:]
    assert public.events(since_token=events[-1]["token"]) == []
    stage.submit(contest.entries.get(name="Red"), "B", 260)
    assert [each["type"] for each in public.events(since_token=events[-1]["token"])] == [
        "submissions"
    ]


def test_a_token_that_cannot_be_honoured_is_refused(organiser, redis):
    frozen_round()
    public = Spectator()
    token, jurys = public.events()[-1]["token"], Spectator("organiser").events()[3]["token"]
    for bad in ["", "nonsense", token + "000", jurys]:
        assert public.ask("event-feed", since_token=bad).status_code == 400
    redis.flushall()
    assert public.ask("event-feed", since_token=token).status_code == 400
    assert public.ask("event-feed", since_id="1").status_code == 400


def test_a_replay_omits_what_a_longer_freeze_has_withdrawn(db):
    contest, public = frozen_round(freeze=None), Spectator()
    assert public.feed().count(b'"type":"judgements"') == 5
    contest.freeze = HOUR
    contest.save()
    assert public.feed().count(b'"type":"judgements"') == 4


@pytest.fixture
def hurried(monkeypatch, transactional_db):
    monkeypatch.setattr(feed, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(feed, "KEEP_ALIVE_SECONDS", 0.05)
    monkeypatch.setattr(journal, "PAUSE_PER_SECOND_OF_WORK", 0)


def follow(viewer, when_quiet):
    """Every event until the stream ends. `when_quiet` runs at the first keep-alive."""

    async def read(response):
        events, waiting = [], [when_quiet]
        async for piece in response.streaming_content:
            if piece != b"\n":
                events += map(json.loads, piece.splitlines())
            elif waiting:
                await sync_to_async(waiting.pop())()
        return events

    return async_to_sync(read)(viewer.ask("event-feed"))


def test_the_stream_keeps_alive_then_thaws_and_ends(hurried):
    contest, public = frozen_round(starts_in=-6 * HOUR), Spectator()
    events = follow(public, lambda: publish_result(contest, None))
    assert events[-1]["data"]["end_of_updates"]
    assert replay(events) == public.everything()


def test_the_stream_ends_when_its_client_loses_the_right_to_it(hurried, organiser):
    contest = frozen_round()

    def dismiss():
        organiser.is_superuser = False
        organiser.save()
        stage.submit(contest.entries.get(name="Red"), "B", 260, "MLE")

    events = follow(Spectator("organiser"), dismiss)
    assert [each["type"] for each in events].count("judgements") == 5
    assert not feed.Feed.streaming


def test_a_real_verdict_arrives_over_http(live_site):
    live_site.create_organiser("clics-jury")
    live_site.create_user("clics-team")
    live_site.call(stage.set_up, "clics-live", {"labels": "A"}, ["clics-team"])
    url = f"{live_site.url}/clics/contests/clics-live/event-feed"
    with httpx.stream("GET", url, auth=("clics-jury", PASSWORD), timeout=120) as response:
        events = map(json.loads, filter(None, response.iter_lines()))
        assert next(each for each in events if each["type"] == "state")["data"]["started"]
        sent = live_site.submit("clics-team", "clics-live-a", "print()", contest="clics-live")
        judgement = next(each for each in events if each["type"] == "judgements")["data"]
        assert (judgement["submission_id"], judgement["judgement_type_id"]) == (str(sent), "AC")
        assert next(events)["data"]["judgement_id"] == judgement["id"]
