import json

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.chromium import Cable, assert_accessible, assert_fits_a_phone
from tests.play import arcade
from tests.play.puppet import Puppet

MOVES = ["16", "1 8 higher", "2 12 lower", "3 10 higher", "4 11 correct"]


def watch(site, page, username, submission):
    site.log_in(page, username)
    page.goto(f"{site.url}/submissions/{submission}/")
    return page


def expect_moves(page, count):
    rows = page.get_by_role("region", name="Transcript").locator("tbody tr")
    expect(rows).to_have_text(MOVES[: count + 1], use_inner_text=True)


def picture(page):
    stage = page.locator(".stage")
    bars = stage.locator(".column").evaluate_all("(all) => all.map((each) => each.title)")
    return stage.inner_text(), bars


@pytest.fixture(scope="module")
def bandit_run(live_site):
    user = live_site.create_user("gambler")
    submission = live_site.submit(user, arcade.add_bandit(live_site), arcade.UCB1.read_text())
    live_site.wait_for_verdict(submission)
    return user, submission


def test_early_late_and_reconnecting_watchers_see_the_same_run(live_site, new_page):
    user, puppet = live_site.create_user("watcher"), Puppet()
    early, late = new_page(), new_page()
    cable = Cable(early)
    submission = live_site.submit(user, arcade.add_guess(live_site), puppet.source)
    watch(live_site, early, user, submission)
    expect_moves(early, 0)
    puppet.move()
    expect_moves(early, 1)
    expect(early.get_by_text("Live", exact=True)).to_be_visible()

    cable.cut()
    expect(early.get_by_text("Reconnecting…")).to_be_visible()
    puppet.move()
    expect_moves(watch(live_site, late, user, submission), 2)
    expect_moves(early, 1)
    cable.mend()
    expect_moves(early, 2)
    puppet.move()
    for page in early, late:
        expect_moves(page, 3)

    puppet.move()
    for page in early, late:
        expect(page.locator(".headline")).to_have_text("Accepted")
        expect(page.locator(".stage-facts")).to_contain_text("Hidden number11")
        expect_moves(page, 4)
    assert picture(early) == picture(late)
    assert "<i>Halving</i>" in picture(late)[0]
    # The secret test is the second.
    batches = [batch for batch in map(json.loads, cable.heard) if batch["type"] == "lines"]
    assert {batch["number"] for batch in batches} == {1}

    before = picture(late)
    late.reload()
    expect_moves(late, 4)
    assert picture(late) == before


def test_a_bandit_run_replays_with_pause_speed_and_scrubbing(live_site, new_page, bandit_run):
    page = watch(live_site, new_page(), *bandit_run)
    position, scrubber = page.locator("[data-position]"), page.get_by_role("slider")
    page.get_by_label("Test to watch").select_option(index=0)
    expect(position).to_have_text("Move 9 of 9")
    expect(page.locator(".race-ranking")).to_contain_text("Thompson sampling")
    expect(page.locator(".race-chart canvas")).to_be_visible()

    scrubber.press("Home")
    for _ in range(6):
        scrubber.press("ArrowRight")
    expect(position).to_have_text("Move 6 of 9")
    rows = page.locator(".transcript tbody tr").all_inner_texts()[1:]
    moves = [row.split()[1:3] for row in rows]
    for machine, column in zip("12", page.locator(".column").all(), strict=True):
        replies = [reply for move, reply in moves if move == machine]
        counts = f"Machine {machine}, Plays {len(replies)}, Wins {replies.count('1')},"
        assert column.get_attribute("aria-label").startswith(counts)

    page.get_by_label("Speed").select_option("0.05")
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    page.get_by_role("button", name="Pause").press("Enter")
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    expect(position).to_have_text("Move 9 of 9")
    assert_accessible(page)
    assert_fits_a_phone(page)


def test_only_staff_can_watch_a_secret_game(live_site, new_page, bandit_run):
    owner, submission = bandit_run
    runs = f"{live_site.url}/submissions/{submission}/runs/"

    def get(username, path=""):
        return httpx.get(runs + path, headers={"Cookie": live_site.cookie(username)}, timeout=None)

    staff, stranger = live_site.create_organiser(), live_site.create_user("stranger")
    assert all(run["sample"] for run in get(owner).json()["runs"])
    (secret,) = (run for run in get(staff).json()["runs"] if not run["sample"])
    assert get(owner, secret["key"] + "/").status_code == 404
    assert get(stranger).status_code == 404
    with pytest.raises(InvalidStatus):
        socket = f"{live_site.socket_url}/ws/submissions/{submission}/runs/"
        connect(socket, additional_headers={"Cookie": live_site.cookie(stranger)})

    page = watch(live_site, new_page(), staff, submission)
    page.get_by_label("Test to watch").select_option(secret["key"])
    expect(page.locator(".stage-title")).to_contain_text("Game")
    expect(page.locator(".board-key")).to_contain_text("Win probability")


def test_a_problem_with_no_trace_still_gets_its_transcript(live_site, new_page):
    user = live_site.create_user("reader")
    submission = live_site.submit(user, arcade.add_untraced(live_site), arcade.HALVING.read_text())
    page = watch(live_site, new_page(), user, submission)
    expect_moves(page, 4)
    expect(page.locator(".board")).to_be_hidden()
