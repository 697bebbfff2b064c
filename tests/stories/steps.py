"""What people do in the stories, through the pages alone."""

from playwright.sync_api import expect

from tests.cast import PASSWORD


def create_account(page, username, button):
    page.get_by_label("Username").fill(username)
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("button", name="Log out")).to_be_visible()


def submit(page, problem_url, source):
    page.goto(problem_url)
    expect(page.locator(".cm-content")).to_be_visible()
    page.get_by_label("Language", exact=True).select_option("python3")
    page.locator(".cm-content").press("Control+a")
    page.keyboard.insert_text(source)
    page.get_by_role("button", name="Submit", exact=True).click()
    page.wait_for_url("**/submissions/*/")


def headline(page):
    return page.locator("[data-summary]")


def row_of(page, name):
    return page.get_by_role("row").filter(has=page.get_by_title(name, exact=True))


def forbid_reloads(page):
    """Returns a check that the page is still the one that was loaded."""
    page.evaluate("window.unreloaded = true")
    return lambda: page.evaluate("window.unreloaded")


def open_tests(page, title):
    page.get_by_role("navigation", name="Admin").get_by_role("link", name="Problems").click()
    page.get_by_role("link", name=title, exact=True).first.click()
    page.get_by_role("link", name="Tests", exact=True).click()
