"""Throwaway sites, and participants who use them as a browser does."""

import json
import random
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.doubling import DOUBLE
from tests.live_site import Site
from tests.postgresql import PostgreSQL, new_database

CSRF = "a" * 32
SENDERS = 4
UNFINISHED = "result = Judging.objects.filter(state__in=['waiting', 'queued', 'running']).exists()"
VERDICTS = "result = set(Judging.objects.values_list('verdict', flat=True))"


@dataclass(frozen=True)
class Sites:
    postgresql: PostgreSQL | None

    @contextmanager
    def start(self, slots: int = 2) -> Iterator[Site]:
        variables = {"ARENA_SLOTS": str(slots)}
        if self.postgresql:
            variables["ARENA_DATABASE_URL"] = new_database(self.postgresql.url)
        with tempfile.TemporaryDirectory() as folder, Site(Path(folder), **variables) as site:
            yield site


class Participant:
    def __init__(self, site: Site, name: str) -> None:
        self._site = site
        self._cookie = f"{site.cookie(site.create_user(name))}; csrftoken={CSRF}"
        headers = {"Cookie": self._cookie, "X-CSRFToken": CSRF}
        self._client = httpx.Client(base_url=site.url, headers=headers, timeout=60, verify=False)

    def submit(self, problem: str, source: str = DOUBLE) -> str:
        """Sends the source with a comment that no cache has seen. Returns its page's address."""
        form = {"language": "python3", "source": f"{source}\n# {random.random()}\n"}
        reply = self._client.post(f"/problems/{problem}/", data=form)
        assert reply.status_code == 302, reply.text
        return reply.headers["Location"]

    def seconds_to_verdict(self, problem: str, source: str = DOUBLE) -> float:
        """From sending the form to hearing the verdict on the submission's WebSocket."""
        began = time.perf_counter()
        address = f"{self._site.socket_url}/ws{self.submit(problem, source)}"
        with connect(address, additional_headers={"Cookie": self._cookie}) as socket:
            while not (verdict := json.loads(socket.recv(timeout=600)).get("verdict")):
                pass
            seconds = time.perf_counter() - began
        assert verdict == "AC", verdict
        return seconds


def seconds_for_burst(site: Site, people: list[Participant], problem: str, count: int) -> float:
    """From the first form to the last verdict."""
    began = time.perf_counter()
    with ThreadPoolExecutor(SENDERS) as senders:
        list(senders.map(lambda n: people[n % len(people)].submit(problem), range(count)))
    while site.run(UNFINISHED):
        time.sleep(0.2)
    seconds = time.perf_counter() - began
    assert site.run(VERDICTS) == {"AC"}
    return seconds
