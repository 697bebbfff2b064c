"""One real `arena serve`, with its Redis, worker and sandbox, for every end-to-end test.

Tests share it, so each should use names of its own for users, problems and contests.
"""

import os
import pickle
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import httpx
import pytest

from judge.sandbox.cache import default_folder
from judge.store import Store
from tests import postgresql, site_helper

ROOT = Path(__file__).parent.parent
PATIENCE_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what="the condition", timeout=PATIENCE_SECONDS):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return value


def descendants(pid):
    """Each process's command line, by its id."""
    found = {}
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in map(int, listing.read_text().split()):
                found[child] = Path(f"/proc/{child}/cmdline").read_text().replace("\0", " ")
                found |= descendants(child)
    return found


class Site:
    def __init__(self, data, **variables):
        port = variables.get("ARENA_PORT") or free_port()
        self.data = data
        self.url = f"http://127.0.0.1:{port}"
        self.socket_url = f"ws://127.0.0.1:{port}"
        self.store = Store(data / "files")
        self.log_path = data / "serve.log"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("ARENA_", "DJANGO_"))}
        ours = {"ARENA_DATA": str(data), "ARENA_PORT": str(port), "ARENA_SLOTS": "2"}
        # Shared between runs, so that the languages are not probed for each.
        ours["ARENA_CACHE"] = str(default_folder())
        if (
            server := os.environ.get(postgresql.VARIABLE)
        ) and "ARENA_DATABASE_URL" not in variables:
            ours["ARENA_DATABASE_URL"] = postgresql.new_database(server)
        self.environment = inherited | ours | variables
        self.process = None

    @cached_property
    def _helper(self):
        return subprocess.Popen(
            [sys.executable, "-m", "tests.site_helper"],
            cwd=ROOT,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def __enter__(self):
        try:
            self.call(site_helper.prepare)
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        self._helper.communicate()

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "arena", "serve"],
                env=self.environment,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        wait_until(self._is_up, "the site")
        if self.environment["ARENA_SLOTS"] != "0":
            self.wait_for_language("python3")

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()

    @property
    def log(self):
        return self.log_path.read_text()

    def command(self, *arguments):
        """Run `arena ...` with this site's settings."""
        command = [sys.executable, "-m", "arena", *arguments]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def call(self, function, *arguments):
        """Run a module-level function against the site's database, and return its result."""
        pickle.dump(pickle.dumps((function, arguments)), self._helper.stdin)
        self._helper.stdin.flush()
        result, error = pickle.load(self._helper.stdout)
        assert error is None, error
        return result

    def run(self, code, **variables):
        """Run code against the site's database, with every model imported, and return `result`."""
        return self.call(site_helper.execute, code, variables)

    def create_user(self, username, **fields):
        """The password is `tests.cast.PASSWORD`."""
        self.call(site_helper.create_user, username, fields)
        return username

    def create_organiser(self, username="organiser"):
        return self.create_user(username, is_staff=True, is_superuser=True)

    def cookie(self, username):
        """A Cookie header's value, for httpx or a WebSocket client."""
        return f"sessionid={self.call(site_helper.session_key, username)}"

    def log_in(self, page, username):
        """Logs a Playwright page in, without the form."""
        key = self.call(site_helper.session_key, username)
        page.context.add_cookies([{"name": "sessionid", "value": key, "url": self.url}])

    def add_problem(self, source, name=None, contest="practice"):
        """Add a built-in problem, a package's path, or a manifest whose files are in `store`.

        Each recipe makes at most three tests, in the background. Returns the problem's slug.
        """
        return self.call(site_helper.add_problem, source, name, contest)

    def submit(self, username, problem, source, language="python3", contest=None):
        self.wait_for_language(language)
        return self.call(site_helper.submit, username, problem, source, language, contest)

    def wait_for_verdict(self, submission_id):
        return wait_until(lambda: self.call(site_helper.verdict, submission_id), "a verdict")

    def wait_for_language(self, language):
        code = "from arena.dispatch.fleet import *; result = language in offered_languages()"
        wait_until(lambda: self.run(code, language=language), f"a worker with {language}")

    def health(self):
        return httpx.get(f"{self.url}/healthz", timeout=PATIENCE_SECONDS, verify=False).json()

    def _is_up(self):
        assert self.process.poll() is None, self.log
        try:
            return self.health()["coordinator"]
        except httpx.TransportError:
            return False


@pytest.fixture(scope="session")
def live_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site
