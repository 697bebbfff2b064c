"""Redraws the participants' pictures in docs/images/. Run it as `python -m scripts.screenshots`.

It starts a site of its own. The runs are real; the leaderboard's teams and results are made up.
"""

import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page, expect, sync_playwright

from tests.chromium import launch
from tests.live_site import ROOT, Site
from tests.play.arcade import add_bandit
from tests.workspace.desk import add_small, jury_source

IMAGES = ROOT / "docs/images"
USER = "heron"
MAKE_UP_A_ROUND = """
    import random
    from arena.contests.entering import add_entry
    from tests.cast import HOUR, make_contest
    from tests.standings import stage

    rng = random.Random(4)
    contest = make_contest("spring-round", -4 * HOUR, format="points")
    Contest.objects.filter(pk=contest.pk).update(title="Spring round")
    titles = "Typos", "Feed", "Alignment", "Clustering", "Many-Armed Bandit", "Lovely"
    for label, title in zip("ABCDEF", titles):
        place = stage.add_problem(contest, label, scored=label in "EF")
        Problem.objects.filter(pk=place.problem_id).update(title=title)
        ReferenceTotal.objects.create(contest_problem=place, phase="provisional", exact="2000")
    entries = [contest.entries.create(name=name) for name in ("kestrel", "puffin", "wren")]
    entries.append(add_entry(contest, [User.objects.get(username=username)]))
    for name in "avocet", "magpie", "oriole", "plover", "shrike":
        entries.append(contest.entries.create(name=name))
    for place, entry in enumerate(entries):
        for label, minute in zip("ABCDEF", sorted(rng.sample(range(8, 235), 6))):
            if label in "EF":
                tests = [round(rng.gauss(104 - 3.2 * place, 14)) for _ in range(20)]
                stage.submit(entry, label, minute, tests=tests)
            elif "ABCD".index(label) < 4.4 - place / 3:
                stage.submit(entry, label, minute)
            else:
                stage.submit(entry, label, minute, rng.choice(["WA", "WA", ""]))
"""


def save(subject: Page | Locator, name: str) -> None:
    subject.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def editor(site: Site, page: Page) -> None:
    page.goto(f"/problems/{add_small(site, 'typos')}/")
    source = jury_source("typos", "wrong_answer/skips_overlaps.py").split("\n", 2)[2]
    page.get_by_role("textbox", name="Source code").fill(source)
    page.keyboard.press("Shift+Enter")
    page.locator("#trial details[open]").wait_for()
    page.evaluate("scrollTo(0, 0); document.querySelector('.beside').scrollTop = 250")
    save(page, "editor")


def watch_and_compare(site: Site, page: Page) -> None:
    slug = site.add_problem("bandit")
    old, new = (
        site.submit(USER, slug, jury_source("bandit", f"accepted/{name}.py"))
        for name in ("epsilon_greedy", "thompson_prior")
    )
    site.wait_for_verdict(old), site.wait_for_verdict(new)
    page.goto(f"/submissions/{new}/")
    expect(page.locator("[data-position]")).to_contain_text("2,000 of")
    page.get_by_role("slider").fill("1150")
    page.get_by_role("slider").blur()
    save(page.locator("[data-watch]"), "watch")
    page.goto(f"/submissions/{new}/compare/?with={old}")
    save(page.get_by_role("region", name="Test by test"), "compare")


def play(site: Site, page: Page) -> None:
    page.goto(f"/problems/{add_bandit(site)}/play/")
    page.get_by_text("40 moves left").wait_for()
    wins, plays = [1] * 5, [1] * 5
    for move in range(1, 41):
        best = max(range(5), key=lambda machine: wins[machine] / plays[machine])
        page.keyboard.press(str(best + 1))
        reply = page.locator(".transcript tbody tr").nth(move).locator("td").last
        expect(reply).not_to_be_empty()
        plays[best] += 1
        wins[best] += int(reply.inner_text()[0])
    page.get_by_role("button", name="Play again").wait_for()
    save(page.locator("[data-game]"), "play")


def leaderboard(site: Site, page: Page) -> None:
    site.run(MAKE_UP_A_ROUND, username=USER)
    page.set_viewport_size({"width": 1280, "height": 1010})
    page.goto("/contests/spring-round/standings/")
    page.get_by_role("button", name="Chart").click()
    page.locator(".progress canvas").wait_for()
    expect(page.locator(".state")).to_have_text("Live")
    save(page, "leaderboard")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    expect.set_options(timeout=60_000)
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        size = {"width": 1280, "height": 860}
        page = launch(playwright).new_page(base_url=site.url, viewport=size)
        site.log_in(page, site.create_user(USER))
        for draw in watch_and_compare, editor, play, leaderboard:
            draw(site, page)


if __name__ == "__main__":
    main()
