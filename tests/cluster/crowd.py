"""Participants who submit through the form, and send it again until it is acknowledged."""

import hashlib
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
from msgspec.structs import replace

from tests.doubling import doubling
from tests.live_site import wait_until

PEOPLE = 40
AT_ONCE = 6
PATIENCE_SECONDS = 300
CSRF = "a" * 32
# Each is slow enough to be caught running, and goes wrong only on a late test.
PROGRAMS = [
    ("AC", "time.sleep(0.02); print(2 * int(input()))"),
    ("AC", "n = int(input()); print(n + n)"),
    ("WA", "time.sleep(0.02); print(2 * min(int(input()), 3))"),
    ("RTE", "n = int(input()); assert n != 4; print(2 * n)"),
    ("CE", "def ("),
]
PREPARE = """
    from tests.site_helper import create_user, session_key
    for name in names:
        create_user(name, {})
    result = [session_key(name) for name in names]
"""
RESULTS = """
    from django.db.models import Count

    rows = Submission.objects.annotate(judged=Count("judgings"))
    rows = rows.values_list("pk", "source", "judged", "judging__verdict")
    result = {row[0]: row[1:] for row in rows}
"""
TABLES = """
    from arena.contests.access import take_seat
    from arena.standings import shelf, snapshots, tables

    seat = take_seat(User.objects.first(), "practice")
    kept = shelf.version_of(shelf.name_of(seat.contest.pk, "public"))
    _, rows = snapshots.table_in(snapshots.gzipped_snapshot(seat, "public"))
    live = {row.id: row for row in rows}
    result = kept and live and live == {row.id: row for row in tables.fresh_table(seat).rows}
"""


class Crowd:
    def __init__(self, site, dice):
        self._site, self._dice = site, dice
        for name in ("first", "second"):
            site.add_problem(doubling(site.store, name, tests=5))
        broken = doubling(site.store, "broken", tests=0)
        # No worker can ever grade it, for its test's input is nowhere.
        site.add_problem(replace(broken, tests=(replace(broken.tests[0], input="0" * 64),)))
        self._sessions = site.run(PREPARE, names=[f"person{n}" for n in range(PEOPLE)])
        self._client = httpx.Client(base_url=site.url, timeout=60, trust_env=False)
        self._senders = ThreadPoolExecutor(AT_ONCE)
        self._sent = []

    def close(self):
        self._senders.shutdown(cancel_futures=True)
        self._client.close()

    def submit(self, problem=None):
        """In the background. One in five is a double click."""
        dice = self._dice
        verdict, body = PROGRAMS[0] if problem else dice.choice(PROGRAMS)
        key = f"{dice.getrandbits(64):x}"
        source = f"import time  # {key}\n{body}\n"
        form = {"language": "python3", "source": source, "request_key": key}
        request = (problem or dice.choice(["first", "second"]), dice.choice(self._sessions), form)
        clicks = 2 if dice.random() < 0.2 else 1
        replies = [self._senders.submit(self._post, *request) for _ in range(clicks)]
        self._sent.append((replies, source, "JE" if problem == "broken" else verdict))
        return replies[0]

    def wait_for_results(self):
        for replies, _, _ in self._sent:
            for reply in replies:
                reply.result()
        unfinished = "result = Submission.objects.filter(judging__verdict='').exists()"
        wait_until(lambda: not self._site.run(unfinished), "every result", PATIENCE_SECONDS)

    def check(self):
        """Exactly one submission for each request, with one judging and the right verdict."""
        self.wait_for_results()
        expected = {}
        for replies, source, verdict in self._sent:
            (pk,) = {reply.result() for reply in replies}
            expected[pk] = (hashlib.sha256(source.encode()).hexdigest(), 1, verdict)
        assert len(expected) == len(self._sent)
        found = self._site.run(RESULTS)
        wrong = {pk: found.get(pk) for pk in found | expected if found.get(pk) != expected.get(pk)}
        assert not wrong, wrong
        wait_until(lambda: self._site.run(TABLES), "the live table to equal a recomputation")
        return len(expected)

    def _post(self, problem, session, form):
        headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                reply = self._client.post(f"/problems/{problem}/", data=form, headers=headers)
            except httpx.TransportError as error:
                reply = error
            else:
                if reply.status_code == 302:
                    return int(reply.headers["Location"].strip("/").rpartition("/")[2])
            assert time.monotonic() < deadline, reply
            time.sleep(0.5)
