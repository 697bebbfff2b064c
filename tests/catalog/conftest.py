from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils.module_loading import import_string

from arena.catalog import preparing, revisions
from arena.catalog.admin import asking
from arena.dispatch.models import QueuedJob
from arena.dispatch.store import site_store
from judge.grading.engine import Engine
from judge.jobs.base import Context, decode_job
from judge.packages import read_package
from tests.catalog import sums


@pytest.fixture(scope="package")
def worker():
    with Engine(site_store()) as engine:
        yield Context(site_store(), engine, lambda event: None)


@pytest.fixture
def work(db, worker):
    """Runs queued jobs in the real sandbox, newest first, since results come in any order."""

    def run(limit=1000):
        for _ in range(limit):
            if not (row := QueuedJob.objects.order_by("id").last()):
                return
            job = decode_job(row.kind, row.payload)
            result = job.run(worker)
            with transaction.atomic():
                row.delete()
                import_string(row.handler)(job, row.subject, "worker").on_result(result)

    return run


@pytest.fixture
def make_problem(db, tmp_path):
    def make(changes=None, name="sums", actor=None):
        manifest = read_package(sums.write(tmp_path / name, changes), site_store())[0]
        problem = revisions.create_problem(manifest, actor)
        preparing.generate_missing_tests(problem, None)
        return problem

    return make


@pytest.fixture
def problem(make_problem):
    return make_problem()


class Admin:
    """An organiser's browser. A problem that is passed in is refreshed after the request."""

    def __init__(self, client):
        self.client = client

    def url(self, name, problem=None, /, *args):
        return reverse(f"admin:catalog_problem_{name}", args=[problem.pk, *args] if problem else [])

    def get(self, name, problem=None, /, *args, **query):
        return self.client.get(self.url(name, problem, *args), query)

    def post(self, name, problem=None, /, *args, query=None, **data):
        url = f"{self.url(name, problem, *args)}?{urlencode(query or {})}"
        response = self.client.post(url, data, follow=True)
        if problem:
            problem.refresh_from_db()
        return response


@pytest.fixture
def admin(client, organiser, worker, monkeypatch):
    monkeypatch.setattr(asking, "run_and_wait", lambda job, **_: job.run(worker))
    client.force_login(organiser)
    return Admin(client)
