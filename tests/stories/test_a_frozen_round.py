"""An organiser runs an ICPC round from the import to the export, in the browser."""

import csv
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.catalog import sums
from tests.chromium import assert_accessible
from tests.stories import steps

ENTRANTS = 200
# The jury's answer to "5 6" is wrong, and its solution has the same fault.
SPOILT = {"data/secret/b.ans": "12\n", "submissions/accepted/sum.py": None}
LUCKY = "a, b = map(int, input().split())\nprint(a + b + (a == 5))"


def import_problem(page):
    page.get_by_role("link", name="Import problems").click()
    package = {"name": "frozen-sums.zip", "mimeType": "application/zip"}
    changes = SPOILT | {"problem.yaml": sums.FILES["problem.yaml"].replace("Sums", "Frozen sums")}
    page.locator("[type=file]").set_input_files(package | {"buffer": sums.upload(changes).read()})
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("The import is done")).to_be_visible()


def set_end(page, minutes_from_now):
    end = datetime.now(UTC) + timedelta(minutes=minutes_from_now)
    page.get_by_label("End:", exact=True).fill(f"{end:%Y-%m-%dT%H:%M:%S}".removesuffix(":00"))
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".notice.success")).to_be_visible()


def create_contest(page):
    page.get_by_role("link", name="Create a contest").click()
    page.get_by_label("Title:").fill("Frozen round")
    start = datetime.now(UTC) - timedelta(hours=2)
    page.get_by_label("Start:", exact=True).fill(f"{start:%Y-%m-%dT%H:%M}")
    page.get_by_label("Time zone:").select_option("UTC")
    page.get_by_label("Freeze (minutes):").fill("60")
    page.locator("[name=problems-0-problem]").select_option(label="Frozen sums")
    set_end(page, 180)
    assert_accessible(page)


def create_accounts(page):
    """Returns the passwords on the printed slips."""
    page.get_by_role("link", name="Import entrants").click()
    assert_accessible(page)
    rows = "".join(f"seat{n};Entrant {n}\r\n" for n in range(ENTRANTS))
    sheet = f"\ufeffRegistrations;\r\nUsername;Full name\r\n{rows}".encode()
    file = {"name": "people.csv", "mimeType": "text/csv", "buffer": sheet}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_role("button", name="Create the accounts").click()
    expect(page.locator(".slip")).to_have_count(ENTRANTS)
    return page.locator("[data-password]").all_inner_texts()


def log_in(page, url, username, password):
    page.goto(f"{url}/accounts/login/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("button", name="Log out")).to_be_visible()
    return page


def ask_and_answer(entrant, organiser):
    entrant.get_by_role("link", name="Clarifications").click()
    entrant.get_by_label("Your question").fill("Is the second test right?")
    entrant.get_by_role("button", name="Ask the jury").click()
    organiser.get_by_role("link", name="Dashboard", exact=True).click()
    question = organiser.get_by_role("link", name="Is the second test right?")
    expect(question).to_be_visible()
    assert_accessible(organiser)
    question.click()
    organiser.get_by_label("Answer", exact=True).fill("No. We will rejudge.")
    organiser.get_by_role("button", name="Tell everyone").click()
    assert_accessible(organiser)


def fix_the_test(page):
    steps.open_tests(page, "Frozen sums")
    page.get_by_role("link", name="secret/b", exact=True).click()
    page.get_by_label("Answer", exact=True).fill("11")
    page.get_by_role("button", name="Save the test").click()
    page.get_by_role("button", name="Preview the effect").click()
    expect(page.locator("#ranks")).to_contain_text("Entrant 0")
    expect(page.locator("#results tbody tr")).to_have_count(2)
    assert_accessible(page)


def test_a_frozen_round_with_a_bad_test(live_site, new_page):
    url = live_site.url
    contest, admin = f"{url}/contests/frozen-round/", f"{url}/admin/"
    problem = f"{contest}problems/frozen-sums/"
    organiser, audience = new_page(), new_page()
    organiser.on("dialog", lambda dialog: dialog.accept())
    live_site.log_in(organiser, live_site.create_organiser())
    organiser.goto(admin)
    import_problem(organiser)
    organiser.goto(admin)
    create_contest(organiser)
    settings = organiser.url
    passwords = create_accounts(organiser)

    right, lucky = (log_in(new_page(), url, f"seat{n}", passwords[n]) for n in (0, 1))
    audience.goto(f"{contest}standings/")
    audience_stayed = steps.forbid_reloads(audience)
    steps.submit(right, problem, sums.SOLUTION)
    expect(steps.headline(right)).to_contain_text("Wrong answer")
    steps.submit(lucky, problem, LUCKY)
    expect(steps.row_of(audience, "Entrant 1").locator(".tile.first")).to_be_visible()

    ask_and_answer(right, organiser)
    expect(lucky.get_by_role("log")).to_contain_text("No. We will rejudge.")
    organiser.goto(admin)
    fix_the_test(organiser)
    expect(steps.headline(lucky)).to_contain_text("Accepted")
    organiser.get_by_role("button", name="Apply").click()
    expect(steps.headline(lucky)).to_contain_text("Wrong answer")
    expect(steps.row_of(audience, "Entrant 0").locator(".tile.first")).to_be_visible()

    # With an hour to go, the freeze begins now.
    organiser.goto(settings)
    set_end(organiser, 60)
    expect(audience.get_by_text("The standings are frozen")).to_be_visible()
    steps.submit(lucky, problem, sums.SOLUTION)
    expect(steps.headline(lucky)).to_contain_text("Accepted")
    expect(steps.row_of(audience, "Entrant 1").locator(".tile.waiting")).to_be_visible()
    organiser.get_by_label("Freeze (minutes):").fill("1")
    set_end(organiser, 0)

    organiser.get_by_role("link", name="Submissions").last.click()
    expect(organiser.locator("#result_list tbody tr")).to_have_count(3)
    assert_accessible(organiser)
    organiser.go_back()
    organiser.get_by_role("link", name="Resolver").click()
    expect(organiser.get_by_text("Press → or Space")).to_be_visible()
    organiser.keyboard.press("End")
    expect(steps.row_of(organiser, "Entrant 1").locator(".tile.solved")).to_be_visible()
    expect(steps.row_of(audience, "Entrant 1").locator(".tile.waiting")).to_be_visible()
    organiser.get_by_role("button", name="Publish the final standings").click()
    expect(steps.row_of(audience, "Entrant 1").locator(".tile.solved")).to_be_visible()
    assert audience_stayed()

    with organiser.expect_download() as download:
        organiser.get_by_role("button", name="CSV").click()
    assert download.value.suggested_filename == "frozen-round-final.csv"
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert len(rows) == ENTRANTS
    assert [(row["Rank"], row["Name"]) for row in rows[:2]] == [
        ("1", "Entrant 0"),
        ("2", "Entrant 1"),
    ]
