from playwright.sync_api import expect

from tests.catalog import sums
from tests.chromium import assert_accessible


def test_an_organiser_imports_a_problem_and_adds_a_test(live_site, new_page):
    page = new_page()
    live_site.log_in(page, live_site.create_organiser())
    page.goto(f"{live_site.url}/admin/catalog/problem/")
    page.get_by_role("link", name="Import problems").click()
    package = {"name": "browsed.zip", "mimeType": "application/zip", "buffer": sums.upload().read()}
    page.get_by_label("Zip files").set_input_files(package)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Every jury solution got its expected result")).to_be_visible()

    page.get_by_role("link", name="Statement").click()
    page.get_by_label("Text").fill("Now with $x^2$.")
    expect(page.locator("#preview msup")).to_be_visible()

    page.get_by_role("link", name="Tests", exact=True).click()
    page.get_by_role("link", name="Add a test").click()
    # Longer than a form field may be, and than a box can show. It outlives a refusal.
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('1 2\\n'.repeat(1e6))")
    page.get_by_label("Input", exact=True).press("Control+V")
    for _ in range(2):
        expect(page.get_by_placeholder("Too large to show")).to_be_empty()
        with page.expect_navigation():
            page.get_by_role("button", name="Save the test").click()
        expect(page.get_by_text("line 2: expected one line")).to_be_visible()
    page.get_by_label("Input", exact=True).fill("20 22")
    page.get_by_role("button", name="Save the test").click()
    expect(page.get_by_role("row").last).to_contain_text("42")
    assert_accessible(page)
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Published.")).to_be_visible()
