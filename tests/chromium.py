"""Pages in a real Chromium. A test fails if any of its pages logs an error."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Emulating a graphics card would take the cores that the site needs.
QUIET += ["--disable-gpu"]
PATIENCE_MS = 60_000


def launch(playwright):
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chrome")
    return playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def chromium():
    # Playwright's event loop runs in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        expect.set_options(timeout=PATIENCE_MS)
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def console_errors():
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(chromium, console_errors):
    """Opens a page with cookies of its own; the arguments are those of `new_context`."""
    contexts = []

    def note(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        context = chromium.new_context(**{"viewport": {"width": 1360, "height": 860}, **options})
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()


def assert_accessible(page):
    # Preloading injects imported style sheets, which the content security policy refuses.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, results.generate_report()


def assert_fits_a_phone(page):
    """In the dark, so that both themes' contrast is checked."""
    page.set_viewport_size({"width": 375, "height": 740})
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert_accessible(page)


class Cable:
    """Lets a test cut a page's WebSockets, and hear what they carry. Make it before `goto`."""

    def __init__(self, page):
        self.page = page
        page.add_init_script("""
            window.cable = { cut: false, sockets: [], heard: [] };
            window.WebSocket = class extends WebSocket {
              constructor(url) {
                super(url);
                cable.sockets.push(this);
                this.addEventListener("message", ({ data }) => cable.heard.push(data));
                this.addEventListener("open", (event) => {
                  if (cable.cut) event.stopImmediatePropagation(), this.close();
                });
              }
            };
        """)

    def cut(self):
        self.page.evaluate("""
            cable.cut = true;
            for (const socket of cable.sockets) if (socket.readyState === 1) socket.close();
        """)

    def mend(self):
        self.page.evaluate("cable.cut = false")

    @property
    def heard(self):
        return self.page.evaluate("cable.heard")
