"""From pressing Submit, and from the program's start, to the first move drawn in Chromium."""

import time
from statistics import median

from playwright.sync_api import sync_playwright

from bench._report import duration, met, print_table
from tests.chromium import launch
from tests.live_site import Site
from tests.play.arcade import UCB1, add_bandit

ROUNDS = 7
STAMP = "import sys, time; print(time.time(), file=sys.stderr)\n"
NOTE_FIRST_MOVE = """new MutationObserver(() => {
  if (document.querySelector(".transcript tbody tr:nth-child(2)")) window.shownAt ??= Date.now();
}).observe(document, { childList: true, subtree: true })"""
STARTED_AT = """
    judging = Submission.objects.get(pk=pk).judging
    result = float(judging.results()[judging.manifest.tests[0].id].stderr_preview)
"""


def measure(site: Site) -> None:
    slug, user = add_bandit(site, "bandit"), site.create_user("watcher")
    site.wait_for_verdict(site.submit(user, slug, UCB1.read_text()))
    since_press, since_start = [], []
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.add_init_script(NOTE_FIRST_MOVE)
        site.log_in(page, user)
        for round_ in range(ROUNDS):
            page.goto(f"{site.url}/problems/{slug}/")
            # A source that has been graded before would not be run again.
            source = f"{STAMP}{UCB1.read_text()}# {round_}"
            page.get_by_role("textbox", name="Source code").fill(source)
            pressed = time.time()
            page.keyboard.press("Control+Enter")
            page.wait_for_url("**/submissions/*/", wait_until="commit")
            page.locator(".transcript tbody tr").nth(1).wait_for()
            shown, pk = page.evaluate("shownAt") / 1000, int(page.url.split("/")[-2])
            site.wait_for_verdict(pk)
            since_press.append(shown - pressed)
            since_start.append(shown - site.run(STARTED_AT, pk=pk))
    timed = {"The program's start": since_start, "Pressing Submit": since_press}
    rows = ([name, duration(median(each)), duration(max(each))] for name, each in timed.items())
    print_table("The first move on the page", ["From", "Median", f"Worst of {ROUNDS}"], rows)
    print("\n" + met("Within 0.5 s of the run's start", median(since_start) < 0.5))
