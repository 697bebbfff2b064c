import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.live_site import PATIENCE_SECONDS
from tests.play import arcade


def join(site, slug, query="", **options):
    return connect(f"{site.socket_url}/ws/play/{slug}/{query}", open_timeout=None, **options)


def hear(socket):
    return socket.recv(PATIENCE_SECONDS)


def closing(socket):
    with pytest.raises(ConnectionClosed) as closed:
        hear(socket)
    return closed.value.rcvd


def events_until_the_end(socket):
    events = [json.loads(hear(socket))]
    while events[-1]["type"] != "Ended":
        events.append(json.loads(hear(socket)))
    return events


def test_any_client_can_speak_the_statements_protocol(live_site):
    with join(live_site, arcade.add_bandit(live_site)) as socket:
        assert (hear(socket), hear(socket)) == ("40 5", "2 2")
        for move in range(40):
            socket.send(f"{move % 5 + 1}" + "\r\n"[: move % 3])
            assert hear(socket) in ("0", "1")
        assert hear(socket) == "0 0"
        ending = closing(socket)
    assert ending.code == 1000
    assert ending.reason.startswith("Accepted. Score ")


def test_games_are_fresh_and_keep_their_secrets_until_the_end(live_site):
    reveals = []
    for _ in range(2):
        with join(live_site, arcade.add_bandit(live_site), "?events") as socket:
            for _ in range(40):
                socket.send("1")
            *during, ended = events_until_the_end(socket)
        for spoiler in ("curve", "baselines", "reveal", "probability\\"):
            assert spoiler not in json.dumps(during)
            assert spoiler in json.dumps(ended)
        reveals += [line for line in ended["trace"] if "reveal" in line]
    assert len(set(reveals)) == 2


def test_a_bad_move_ends_the_game_without_the_judges_message(live_site):
    with join(live_site, arcade.add_guess(live_site), "?events") as socket:
        socket.send("seven")
        events = events_until_the_end(socket)
        assert closing(socket).reason == "Wrong answer. That is not a guess."
    assert "hidden number" not in json.dumps(events)


def test_a_problem_with_no_generator_is_played_on_its_sample(live_site):
    with join(live_site, arcade.add_untraced(live_site)) as socket:
        socket.send("11")
        assert (hear(socket), hear(socket)) == ("16", "correct")
        socket.send(b"")
        assert closing(socket).reason == "Accepted."


def test_a_flood_is_stopped(live_site):
    with join(live_site, arcade.add_untraced(live_site)) as socket:
        socket.send("11")
        assert (hear(socket), hear(socket)) == ("16", "correct")
        for _ in range(2):
            socket.send(" " * 600_000)
        assert "1 MiB" in closing(socket).reason


def test_games_take_no_grading_slot(live_site):
    slug = arcade.add_untraced(live_site)
    with ExitStack() as games:
        for _ in range(3):
            assert hear(games.enter_context(join(live_site, slug))) == "16"
        user = live_site.create_user("busy-player")
        submission = live_site.submit(user, slug, arcade.HALVING.read_text())
        assert live_site.wait_for_verdict(submission) == "AC"


def test_a_contest_closes_its_problem_to_play_outside_it(live_site):
    slug = arcade.add_guess(live_site, "guessing-reserved")
    with join(live_site, slug) as socket:
        assert hear(socket) == "16"
        live_site.run("from tests.cast import make_contest; make_contest('play-round')")
        arcade.add_guess(live_site, slug, "play-round")
        assert closing(socket).code == 4403
    with pytest.raises(InvalidStatus):
        join(live_site, slug)
    with connect(f"{live_site.socket_url}/ws/contests/play-round/play/{slug}/") as socket:
        assert hear(socket) == "16"
