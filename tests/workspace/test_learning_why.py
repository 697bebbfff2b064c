import re

import pytest
from playwright.sync_api import expect

from tests.chromium import assert_accessible, assert_fits_a_phone
from tests.live_site import wait_until
from tests.workspace.desk import add_small, client_of, jury_source, wrong_answers

# Their faults need more than a small input.
ONLY_ON_LARGE_INPUTS = {"underflows.cpp", "scales_rows.cpp"}
WRONG = [path for path in wrong_answers() if path.name not in ONLY_ON_LARGE_INPUTS]


def test_find_my_bug_shows_a_small_input_and_both_outputs(live_site, new_page):
    user, page = live_site.create_user("debugger"), new_page()
    source = jury_source("feed", "wrong_answer/drops_postponed.py")
    submission = live_site.submit(user, add_small(live_site, "feed"), source)
    live_site.log_in(page, user)
    page.goto(f"{live_site.url}/submissions/{submission}/")
    page.get_by_role("button", name="Find my bug").press("Enter")

    found = page.locator("#inspection")
    expect(found).to_contain_text("Smallest failing input")
    given, output, expected = found.locator(".pane pre").all_inner_texts()
    assert len(given.split()) < 40
    assert output.split() != expected.split()
    assert_accessible(page)

    found.get_by_role("link", name="Fix it in the editor").click()
    expect(page.get_by_label("Your input")).to_have_value(given)
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#trial summary")).to_contain_text(re.compile(r"Your input\s+Wrong answer"))


@pytest.mark.slow
def test_find_my_bug_says_so_when_it_finds_none(live_site):
    client = client_of(live_site, "flawless")
    source = jury_source("feed", "time_limit_exceeded/quadratic_scan.py")
    submission = live_site.submit("flawless", add_small(live_site, "feed"), source)
    assert "No failing input found" in client.post(f"/submissions/{submission}/bug/").text


@pytest.mark.slow
@pytest.mark.parametrize("path", WRONG, ids=lambda path: path.name)
def test_find_my_bug_catches_every_shipped_wrong_answer(live_site, path):
    client, slug = client_of(live_site, path.stem), add_small(live_site, path.parents[2].name)
    language = "cpp" if path.suffix == ".cpp" else "python3"
    submission = live_site.submit(path.stem, slug, path.read_text(), language)
    live_site.wait_for_verdict(submission)
    assert "Smallest failing input" in client.post(f"/submissions/{submission}/bug/").text


def test_two_submissions_and_a_baseline_are_compared(live_site, new_page):
    user, page = live_site.create_user("improver"), new_page()
    slug = add_small(live_site, "lovely", baselines=["Word chain"])
    old, new = (
        live_site.submit(user, slug, jury_source("lovely", f"accepted/{name}.py"))
        for name in ("cycle", "word_chain")
    )
    scores = "result = Submission.objects.get(pk=pk).judging.outcome.test_scores"
    assert [live_site.wait_for_verdict(each) for each in (old, new)] == ["AC", "AC"]
    before, after = (live_site.run(scores, pk=each) for each in (old, new))
    gains = [after[test] - before[test] for test in after]
    live_site.log_in(page, user)
    page.goto(f"{live_site.url}/submissions/{new}/")
    page.get_by_label("Did I improve on").select_option(str(old))
    page.get_by_role("button", name="Compare").click()

    def fact(name):
        text = page.locator(".facts div", has_text=name).locator("dd").inner_text()
        return [float(each) for each in text.replace(",", "").replace("−", "-").split(" to ")]

    assert fact("Wins") == [sum(gain > 0 for gain in gains)]
    (mean,), (low, high) = fact("Mean difference"), fact("95% confidence interval")
    assert low < mean < high
    assert mean == pytest.approx(float(sum(gains) / len(gains)), abs=0.01)
    expect(page.locator(".differences :is(.win, .loss)")).to_have_count(len(gains))
    expect(page.locator("pre .gi").first).to_be_visible()
    assert_accessible(page)
    assert_fits_a_phone(page)

    graded = """result = Submission.objects.filter(
        contest_problem__problem__slug=slug, entry__name="Word chain", judging__verdict="AC"
    ).values_list("pk", flat=True).first()"""
    baseline = wait_until(lambda: live_site.run(graded, slug=slug), "the baseline")
    page.goto(f"{live_site.url}/submissions/{new}/compare/?with={baseline}")
    expect(page.locator(".headline")).to_have_text("The same on every test")

    snoop = client_of(live_site, "snoop")
    own = live_site.submit("snoop", slug, "print(1)")
    live_site.wait_for_verdict(own)
    assert snoop.get(f"/submissions/{own}/compare/?with={new}").status_code == 404
