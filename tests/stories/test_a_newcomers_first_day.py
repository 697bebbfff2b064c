"""From an empty site to a rejudge, in three browsers."""

import re

import pytest
from playwright.sync_api import expect

from judge.packages import builtin_names
from tests.chromium import assert_accessible
from tests.live_site import ROOT, Site
from tests.stories import steps

NEW_INPUT = "3 3\n2\n1\n0\n"


def reference(name):
    return (ROOT / "problems" / name / "submissions/accepted/reference.py").read_text()


def wrong_on_the_new_input():
    return reference("feed").replace(
        "best_feed(types))))", "best_feed(types)[: 2 if types == [2, 1, 0] else None])))"
    )


@pytest.mark.timeout(600)
def test_a_newcomer_solves_six_problems_and_an_organiser_adds_a_test(tmp_path, new_page):
    with Site(tmp_path) as site:
        for name in builtin_names():
            site.add_problem(name)
        newcomer, audience, organiser = new_page(), new_page(), new_page()
        audience.goto(site.url)
        audience.get_by_role("link", name="Leaderboard").click()
        audience_stayed = steps.forbid_reloads(audience)
        row = steps.row_of(audience, "newcomer")

        newcomer.goto(site.url)
        newcomer.get_by_role("link", name="Sign up").click()
        steps.create_account(newcomer, "newcomer", "Create account")
        expect(newcomer.locator("tbody tr")).to_have_count(6)
        for solved, name in enumerate(sorted(builtin_names(), key=lambda name: name == "feed"), 1):
            source = wrong_on_the_new_input() if name == "feed" else reference(name)
            steps.submit(newcomer, f"{site.url}/problems/{name}/", source)
            newcomer_stayed = steps.forbid_reloads(newcomer)
            expect(steps.headline(newcomer)).to_contain_text("Accepted")
            expect(newcomer.locator(".tiles li:not(.ac)")).to_have_count(0)
            assert newcomer.locator(".tiles li.ac").count() > 3
            expect(row.locator(".tile:is(.first, .solved, .scored)")).to_have_count(solved)
        assert_accessible(newcomer)
        assert_accessible(audience)

        organiser.goto(re.search(r"http\S+/organiser/\S+", site.log)[0])
        steps.create_account(organiser, "organiser", "Become the organiser")
        organiser.goto(f"{site.url}/admin/")
        assert_accessible(organiser)
        steps.open_tests(organiser, site.run("result = Problem.objects.get(slug='feed').title"))
        organiser.get_by_role("link", name="Add a test").click()
        organiser.get_by_label("Input", exact=True).fill(NEW_INPUT.replace("0", "7"))
        organiser.get_by_role("button", name="Save the test").click()
        expect(organiser.locator(".errorlist")).to_contain_text("line 4")
        organiser.get_by_label("Input", exact=True).fill(NEW_INPUT)
        organiser.get_by_role("button", name="Save the test").click()
        organiser.get_by_role("button", name="Publish and rejudge").click()

        expect(organiser.get_by_text("The new results are in force")).to_be_visible()
        expect(steps.headline(newcomer)).to_contain_text("Wrong answer")
        expect(row.locator(".tile.failed")).to_have_count(1)
        assert newcomer_stayed()
        assert audience_stayed()
        for page in (newcomer, audience, organiser):
            page.close()
