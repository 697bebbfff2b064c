from playwright.sync_api import expect

from tests.cast import HOUR
from tests.chromium import Cable, assert_accessible, assert_fits_a_phone
from tests.standings import stage


def open_board(site, page, slug, path=""):
    page.goto(f"{site.url}/contests/{slug}/standings/{path}")
    return page


def names(page):
    return page.locator(".body .name")


def row(page, name):
    return page.locator(".body .line", has=page.get_by_text(name, exact=True))


def test_rows_slide_live_and_catch_up_after_a_lost_connection(live_site, new_page, console_errors):
    live_site.call(stage.set_up, "sliding", {})
    live_site.call(stage.play, "sliding", [("ann", "A", 10, "AC"), ("<b>bob", "A", 20, "AC")])
    page = new_page()
    cable = Cable(page)
    page.add_init_script("""{
        const { animate } = Element.prototype;
        window.slid = new Set();
        Element.prototype.animate = function (frames, options) {
          if (frames.translate) slid.add(this.querySelector(".name").textContent);
          return animate.call(this, frames, options);
        };
    }""")
    open_board(live_site, page, "sliding")
    expect(page.locator(".state")).to_have_text("Live")
    expect(names(page)).to_have_text(["ann", "<b>bob"])
    expect(row(page, "ann")).to_contain_text("first to solve")

    live_site.call(stage.play, "sliding", [("<b>bob", "B", 30, "AC"), ("ann", "B", 31, "")])
    expect(names(page)).to_have_text(["<b>bob", "ann"])
    expect(row(page, "ann")).to_contain_text("1 pending")
    assert page.evaluate("[...slid].sort()") == ["<b>bob", "ann"]

    cable.cut()
    expect(page.locator(".state")).to_contain_text("Disconnected")
    live_site.call(stage.play, "sliding", [("cy", "A", 1, "AC"), ("cy", "B", 2, "AC")])
    cable.mend()
    expect(page.locator(".state")).to_have_text("Live")
    expect(names(page)).to_have_text(["cy", "<b>bob", "ann"])
    assert_accessible(page)
    assert_fits_a_phone(page)

    live_site.call(stage.change, "sliding", {"standings_hidden": True})
    expect(page.get_by_text("no longer open to you")).to_be_visible()
    expect(names(page)).to_have_count(0)
    console_errors[:] = [error for error in console_errors if "404" not in error]


def test_own_row_search_problem_ranking_chart_and_full_screen(live_site, new_page):
    user = live_site.create_user("straggler")
    live_site.call(stage.set_up, "crowd", {}, [user])
    field = [(f"team {n}", "A", n, "AC") for n in range(1, 41)]
    live_site.call(stage.play, "crowd", [*field, ("Zoë", "B", 90, "AC")])
    page = new_page()
    live_site.log_in(page, user)
    open_board(live_site, page, "crowd")
    expect(page.locator("[data-part=summary]")).to_have_text("42 entrants")
    expect(page.locator(".pinned .name")).to_have_text(user)
    expect(page.locator(".pinned")).to_be_in_viewport()
    page.get_by_role("button", name="Find me").press("Enter")
    expect(row(page, user)).to_be_in_viewport()
    expect(page.locator(".pinned")).to_be_hidden()

    page.keyboard.press("/")
    page.keyboard.type("zoe")
    expect(names(page)).to_have_text(["Zoë"])
    expect(row(page, "Zoë").locator(".rank")).to_have_text("41")
    page.get_by_role("searchbox").clear()
    page.get_by_role("button", name="B Title of B").press("Enter")
    expect(row(page, "Zoë").locator(".rank")).to_have_text("1")
    page.get_by_role("button", name="Back to the overall ranking").click()

    page.get_by_role("button", name="Chart").click()
    expect(page.get_by_role("img", name="Now team 1: 1; team 2: 1")).to_be_visible()
    page.keyboard.press("f")
    expect(page.locator(".site-header")).to_be_hidden()
    expect(row(page, "team 1")).to_be_visible()


def test_ranks_that_the_tests_cannot_tell_apart_are_marked(live_site, new_page):
    live_site.call(stage.set_up, "noisy", {"format": "absolute", "labels": "A", "scored": "A"})
    scores = {"ann": [91, 50] * 5, "bob": [50, 90] * 5, "cy": [10, 20] * 5}
    runs = [(name, "A", 5, "AC", *tests) for name, tests in scores.items()]
    live_site.call(stage.play, "noisy", runs)
    page = open_board(live_site, new_page(), "noisy")
    expect(row(page, "ann")).to_contain_text("within noise of the next rank")
    expect(names(page)).to_have_text(["ann", "bob", "cy"])
    expect(page.locator(".body .noise")).to_have_count(1)


def test_the_resolver_reveals_by_keyboard_while_the_public_table_waits(live_site, new_page):
    live_site.call(stage.set_up, "finale", {"starts_in": -6 * HOUR, "freeze": HOUR})
    runs = [("ann", "A", 10, "AC"), ("bob", "A", 20, "AC")]
    live_site.call(stage.play, "finale", [*runs, ("bob", "B", 250, "AC"), ("ann", "B", 260, "WA")])
    public, projector = open_board(live_site, new_page(), "finale"), new_page()
    expect(public.get_by_text("The standings are frozen.")).to_be_visible()
    live_site.log_in(projector, live_site.create_organiser())
    summary = open_board(live_site, projector, "finale", "resolver/").locator("[data-part=summary]")
    expect(names(projector)).to_have_text(["ann", "bob"])
    assert_accessible(projector)

    for key, words, order in [
        ("ArrowRight", "bob, problem B: now rank 1", ["bob", "ann"]),
        ("ArrowLeft", "Press → or Space to begin.", ["ann", "bob"]),
        ("Space", "bob, problem B: now rank 1", ["bob", "ann"]),
        ("Space", "ann, problem B: now rank 2", ["bob", "ann"]),
        ("Space", "Rank 2: ann", ["bob", "ann"]),
        ("End", "Rank 1: bob", ["bob", "ann"]),
    ]:
        projector.keyboard.press(key)
        expect(summary).to_have_text(words)
        expect(names(projector)).to_have_text(order)
    expect(names(public)).to_have_text(["ann", "bob"])

    projector.get_by_role("button", name="Publish the final standings").press("Enter")
    expect(names(public)).to_have_text(["bob", "ann"])
    expect(public.get_by_text("The standings are frozen.")).to_be_hidden()
