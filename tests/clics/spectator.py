"""A client of the CLICS API, and a contest with something of everything for it to read."""

import base64
import json

from django.test import Client

from arena.clarifications.models import Clarification
from arena.clics.endpoints import ENDPOINTS, SINGLETONS
from arena.submissions.models import TestRun
from judge.results import TestResult, Verdict
from tests.cast import HOUR, PASSWORD
from tests.standings.stage import make_round, submit


def basic(username, password=PASSWORD):
    return {
        "Authorization": "Basic " + base64.b64encode(f"{username}:{password}".encode()).decode()
    }


class Spectator:
    def __init__(self, username=None, slug="round"):
        self.client = Client(headers=basic(username) if username else {})
        self.base = f"/clics/contests/{slug}/"

    def ask(self, path, **query):
        return self.client.get(self.base + path, query)

    def get(self, path, **query):
        response = self.ask(path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    def feed(self, **query):
        return b"".join(self.ask("event-feed", stream="false", **query).streaming_content)

    def events(self, **query):
        return [json.loads(line) for line in self.feed(**query).splitlines()]

    def everything(self):
        """By type and id, as `replay` gives it."""
        found = {(name, None): self.get(name) for name in SINGLETONS}
        for name in ENDPOINTS.keys() - SINGLETONS:
            found |= {(name, each["id"]): each for each in self.get(name)}
        return found


def replay(events, known=()):
    known = dict(known)
    for event in events:
        known[event["type"], event["id"]] = event["data"]
    return {key: data for key, data in known.items() if data}


def with_a_run(submission):
    judging = submission.judging
    judging.revision = submission.contest_problem.problem.current
    judging.save()
    result = TestResult("t0", Verdict(judging.verdict), cpu_seconds=0.25, judge_message="secret")
    TestRun.of(judging, result, "key").save()
    return submission


def frozen_round(**fields):
    """Red leads. Behind the freeze, Blue overtakes."""
    contest = make_round(**{"freeze": HOUR, **fields})
    red = contest.entries.create(name="Red", affiliation="North College")
    blue = contest.entries.create(name="Blue")
    with_a_run(submit(red, "A", 10, "WA"))
    with_a_run(submit(red, "A", 20.5))
    submit(blue, "A", 30, "CE")
    submit(blue, "A", 50)
    with_a_run(submit(blue, "B", 250))
    submit(contest.entries.create(name="Guest", kind="unofficial"), "A", 1)
    for question, answer, public in [("Mine?", "Yours.", False), ("Ours?", "Yes.", True)]:
        Clarification.objects.create(
            contest=contest, asker=red, question=question, answer=answer, is_public=public
        )
    return contest
