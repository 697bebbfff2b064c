import re

import pytest
from playwright.sync_api import expect

from tests.chromium import assert_accessible, assert_fits_a_phone
from tests.workspace.desk import add_small, jury_source


def editor(page):
    return page.get_by_role("textbox", name="Source code")


def write(page, source):
    editor(page).press("Control+a")
    page.keyboard.insert_text(source)


@pytest.fixture
def open_problem(live_site, new_page, request):
    def open_page(slug):
        page = new_page()
        live_site.log_in(page, live_site.create_user(request.node.name[:60]))
        page.goto(f"{live_site.url}/problems/{slug}/")
        return page

    return open_page


def test_a_draft_survives_a_reload_and_logging_in(live_site, new_page):
    page = new_page()
    page.goto(f"{live_site.url}/problems/{add_small(live_site, 'feed')}/")
    expect(editor(page).locator(".tok-keyword").first).to_be_visible()
    starter = editor(page).inner_text()
    write(page, "print('mine')")
    page.reload()
    expect(editor(page)).to_have_text("print('mine')")
    live_site.log_in(page, live_site.create_user("drafter"))
    page.reload()
    expect(editor(page)).to_have_text("print('mine')")

    page.get_by_role("button", name="Starter code").click()
    assert editor(page).inner_text() == starter
    editor(page).press("Control+z")
    expect(editor(page)).to_have_text("print('mine')")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Run")).to_be_focused()


def test_running_and_submitting_from_the_keyboard(live_site, open_problem):
    page = open_problem(add_small(live_site, "feed"))
    trial = page.locator("#trial")
    write(page, "import sys; print('<b>7'); print('a note', file=sys.stderr)")
    page.keyboard.press("Shift+Enter")
    failed = trial.locator("details[open]")
    expect(failed).to_contain_text("Wrong answer")
    expect(failed.locator(".pane", has_text="Your output")).to_contain_text("<b>7")
    expect(failed.locator(".pane", has_text="Expected")).to_be_visible()
    expect(failed.locator(".pane", has_text="Standard error")).to_contain_text("a note")
    expect(failed.locator("summary")).to_contain_text(re.compile(r"\d+ ms · [\d.]+ MiB"))
    assert_accessible(page)

    write(page, jury_source("feed", "accepted/reference.py"))
    page.get_by_label("What to run on").select_option("input")
    page.get_by_label("Your input").fill("1 1\n0")
    page.keyboard.press("Shift+Enter")
    expect(trial.locator("summary")).to_contain_text(re.compile(r"Your input\s+Accepted"))
    assert_fits_a_phone(page)

    editor(page).press("Control+Enter")
    expect(page.locator(".headline")).to_have_text("Accepted")
    assert_accessible(page)
    page.get_by_role("link", name="My submissions").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    assert_fits_a_phone(page)


def test_a_public_seed_gives_a_score_and_a_picture_and_submits_nothing(live_site, open_problem):
    page = open_problem(add_small(live_site, "lovely", baselines=["Word chain"]))
    write(page, jury_source("lovely", "accepted/word_chain.py"))
    page.get_by_label("What to run on").select_option("seed")
    page.get_by_label("Seed", exact=True).fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#trial summary")).to_contain_text(re.compile(r"Seed 7[\s\w]+Score \d"))
    assert page.locator("#trial img").first.evaluate("(i) => i.decode().then(() => i.width)") > 0
    page.get_by_role("link", name="My submissions").click()
    expect(page.get_by_text("Nothing yet.")).to_be_visible()


def test_a_refused_upload_leaves_the_editor_as_it_was(live_site, open_problem, console_errors):
    page = open_problem(add_small(live_site, "feed"))
    write(page, "print('typed')")
    upload = {"name": "a.out", "mimeType": "application/octet-stream", "buffer": b"\x7fELF\0"}
    page.get_by_label("Upload a file").set_input_files(upload)
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_role("alert")).to_contain_text("not a text file")
    expect(editor(page)).to_have_text("print('typed')")
    assert "400" in console_errors.pop()


def test_an_uploads_ending_picks_the_language_in_any_letter_case(live_site, open_problem):
    live_site.wait_for_language("cpp")
    page = open_problem(add_small(live_site, "feed"))
    upload = {"name": "A.CPP", "mimeType": "text/plain", "buffer": b"int main() {}"}
    expect(editor(page)).to_be_visible()
    page.get_by_label("Upload a file").set_input_files(upload)
    expect(page.get_by_label("Language", exact=True)).to_have_value("cpp")


def test_the_other_pages_are_accessible(live_site, open_problem):
    slug = add_small(live_site, "feed")
    page = open_problem(slug)
    for path, words in [
        ("/problems/", "Feed"),
        (f"/problems/{slug}/editorial/", "The reference solver"),
        ("/languages/", "Python 3"),
    ]:
        page.goto(live_site.url + path)
        expect(page.locator("main")).to_contain_text(words)
        assert_fits_a_phone(page)
