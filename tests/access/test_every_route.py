"""Each person tries each route in each phase of a contest, and all that comes back is searched."""

import io
import re
import zipfile
from collections import defaultdict
from contextlib import nullcontext
from urllib.parse import urlsplit

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib import messages
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from arena.dispatch import waiting
from arena.routing import websocket_urlpatterns
from arena.web.redis import site_redis
from tests.access import table
from tests.access.people import GROUPS, PHASES, ROLES
from tests.access.sockets import Socket
from tests.access.story import Story

REFUSALS = (401, 403, 404)
# A form that refuses a submission answers 400, as does a request without its parameters.
SUBMIT_FORM = ("POST", "/contests/round/problems/score/")


def routes_in(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes_in(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_the_table_has_every_route(client):
    rows = list(table.rows(defaultdict(lambda: 1, input_hash="0" * 64)))
    paths = [(row.method, urlsplit(row.address).path) for row in rows]
    pages = {resolve(path).route.removeprefix("^") for method, path in paths if method != "WS"}
    assert set(routes_in(get_resolver().url_patterns)) - pages == set()

    sockets = [path[1:] for method, path in paths if method == "WS"]
    assert [each for each in websocket_urlpatterns if not any(map(each.resolve, sockets))] == []

    for template, operations in client.get("/api/openapi.json").json()["paths"].items():
        shape = re.sub(r"\{\w+\}", "[^/]+", template)
        tried = {method.lower() for method, path in paths if re.fullmatch(shape, path)}
        assert tried == set(operations), template


class Findings:
    def __init__(self):
        self.faults, self.told, self.told_by_socket = [], set(), set()

    def judge(self, phase, role, row, admitted, text):
        where = f"{phase}: {role}: {row.method} {row.address}"
        if admitted != (role in GROUPS[row.group].at(phase)):
            self.faults.append(f"{where} was {'let in' if admitted else 'refused'}")
        # A page may repeat the address that was asked for.
        text = text.replace(urlsplit(row.address).path, "")
        for secret, group in table.SECRETS.items():
            if re.search(secret, text):
                (self.told_by_socket if row.method == "WS" else self.told).add(secret)
                if role not in GROUPS[group].at(phase):
                    self.faults.append(f"{where} revealed {secret}")


@pytest.mark.parametrize(
    "phases",
    [("before", "during", "frozen", "after"), pytest.param(PHASES, marks=pytest.mark.slow)],
    ids=["main-phases", "all-phases"],
)
@pytest.mark.timeout(900)
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_each_person_gets_only_what_is_theirs(pipeline, monkeypatch, phases):
    def work_while_waiting(key, deadline):
        while not (reply := site_redis().lpop(key)):
            pipeline.work()
        return reply

    monkeypatch.setattr(waiting, "_wait_for", work_while_waiting)
    story, findings = Story(pipeline), Findings()
    for phase in PHASES:
        story.begin(phase)
        rows = list(table.rows(story.names)) if phase in phases else []
        async_to_sync(listen)(story, phase, [row for row in rows if row.method == "WS"], findings)
        for role in ROLES:
            forget_rates()
            client = Client(raise_request_exception=False)
            for row in (row for row in rows if row.method != "WS"):
                response = request(client, story, role, row)
                findings.faults += faults_in(response, f"{phase}: {role}: {row.address}")
                findings.judge(phase, role, row, is_admitted(row, response), contents(response))
    assert not findings.faults, "\n".join(findings.faults)
    # A secret that reached nobody would show only that the search is blind.
    assert findings.told == set(table.SECRETS)
    assert findings.told_by_socket >= {
        "SECRET-validator",
        "SECRET-trace",
        "SECRET-reply",
        table.FROZEN_SCORE,
    }


async def listen(story, phase, rows, findings):
    sockets = []
    for role in ROLES:
        cookie = f"sessionid={story.sessions.get(role, '')}"
        for row in rows:
            socket = Socket(row.address, cookie=cookie)
            sockets.append((role, row, socket, await socket.open()))
    await sync_to_async(story.happen)()
    for role, row, socket, _ in sockets:
        while role == "admin" and "clarifications" in row.address:
            if "SECRET-remark" in (await socket.next())["text"]:
                break
    for role, row, socket, admitted in sockets:
        await socket.close()
        findings.judge(phase, role, row, admitted, socket.heard())


def request(client, story, role, row):
    client.cookies.clear()
    options = {}
    if row.address.startswith("/api/"):
        options["content_type"] = "application/json"
        options["headers"] = (
            {"Authorization": f"Bearer {story.tokens[role]}"} if role in story.tokens else {}
        )
    elif role in story.sessions:
        client.cookies["sessionid"] = story.sessions[role]
    changes_things = row.method in ("POST", "DELETE")
    with transaction.atomic() if changes_things else nullcontext():
        send = getattr(client, row.method.replace("RUN", "POST").lower())
        response = send(row.address, row.data or None, **options)
        if changes_things:
            transaction.set_rollback(True)
    return response


def is_admitted(row, response):
    if response.status_code == 302:
        # The admin turns away with a warning from a row that is not in the viewer's list.
        notes = messages.get_messages(response.wsgi_request)
        missing = any("Perhaps it was deleted" in str(note) for note in notes)
        return not (missing or "/login/?next=" in response.url)
    if (row.method, row.address) == SUBMIT_FORM:
        return False
    return response.status_code not in REFUSALS


def contents(response):
    body = b"".join(response) if response.streaming else response.content
    if body.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(body))
        body = b"\n".join(name.encode() + archive.read(name) for name in archive.namelist())
    return f"{response.headers}\n{body.decode(errors='replace')}"


def faults_in(response, where):
    if response.status_code >= 405:
        yield f"{where} answered {response.status_code}"
    policy = response.get("Content-Security-Policy", "")
    if not re.search("default-src '(self|none)'(;|$)", policy) or "script-src" in policy:
        yield f"{where} has the policy {policy!r}"
    is_page = not response.streaming and response.get("Content-Type", "").startswith("text/html")
    if is_page and (
        blocked := re.search(r"<script(?![^>]*(src=|application/json))|\son\w+=", response.text)
    ):
        yield f"{where} has inline script, which the policy blocks: {blocked[0]}"


def forget_rates():
    for key in site_redis().keys("rate:*"):
        site_redis().delete(key)
