import re

from playwright.sync_api import expect

from tests.chromium import assert_accessible, assert_fits_a_phone
from tests.play import arcade


def test_a_visitor_plays_the_bandit_and_then_sees_the_truth(live_site, new_page):
    page = new_page(reduced_motion="reduce")
    page.goto(f"{live_site.url}/problems/{arcade.add_bandit(live_site)}/")
    page.get_by_role("link", name="Play it yourself").click()
    page.get_by_role("button", name="Machine 2").click()
    expect(page.get_by_role("button", name="Machine 2, Plays 1")).to_be_visible()
    expect(page.get_by_text("39 moves left")).to_be_visible()
    assert "probability" not in page.locator(".stage").inner_html()
    assert_accessible(page)

    for _ in range(39):
        page.keyboard.press("4")
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    labels = [each.get_attribute("aria-label") for each in page.locator(".column").all()]
    odds = [float(re.search(r"Win probability ([\d.]+)", label)[1]) for label in labels]
    regret = (max(odds) - odds[1]) + 39 * (max(odds) - odds[3])
    shown = float(page.locator(".race-ranking .own .number").inner_text())
    # The probabilities are shown to two places.
    assert abs(shown - regret) < 0.41
    for baseline in "UCB1", "Thompson sampling", "Reference":
        expect(page.locator(".race-ranking")).to_contain_text(baseline)
    assert_fits_a_phone(page)

    page.get_by_role("button", name="Play again").click()
    expect(page.get_by_text("40 moves left")).to_be_visible()


def test_another_package_brings_its_own_board(live_site, new_page):
    page = new_page()
    page.goto(f"{live_site.url}/problems/{arcade.add_guess(live_site)}/play/")
    low, high, reply = 1, 16, ""
    for move in range(1, 6):
        guess = (low + high) // 2
        page.get_by_role("button", name=re.compile(rf"^Number {guess}\b")).click()
        reply = page.locator(".transcript tbody tr").nth(move).locator("td").last
        expect(reply).not_to_be_empty()
        if reply.inner_text() == "correct":
            break
        low, high = (guess + 1, high) if reply.inner_text() == "higher" else (low, guess - 1)
    expect(page.locator(".stage-facts")).to_contain_text(f"Hidden number{guess}")

    page.get_by_role("button", name="Play again").click()
    expect(page.locator("[data-game]")).to_have_attribute("data-state", "playing")
    page.get_by_role("button", name="resign").click()
    expect(page.locator("[data-result]")).to_contain_text("That is not a guess.")


def test_a_package_with_no_trace_is_played_by_typing(live_site, new_page):
    page = new_page()
    page.goto(f"{live_site.url}/problems/{arcade.add_untraced(live_site)}/play/")
    page.get_by_label("Your move").fill("11")
    page.keyboard.press("Enter")
    expect(page.locator(".transcript")).to_contain_text("correct")
    page.get_by_role("button", name="End the game here").click()
    expect(page.locator("[data-headline]")).to_have_text("Accepted")
