"""A remote worker reaches its job's files and the two queues, and nothing else."""

import hashlib

import pytest
from django.conf import settings
from redis import Redis
from redis.exceptions import NoPermissionError

from arena.dispatch.store import site_store
from arena.dispatch.worker_account import worker_redis_url
from judge.redis_keys import REPORTS_KEY
from tests.dispatch.jobs import queue, result_of


def test_a_token_opens_its_jobs_files_while_the_lease_lasts(pipeline, client):
    named, other = site_store().put(b"named"), site_store().put(b"other")
    queue(named)
    pipeline.step()
    (assignment,) = pipeline.worker.take()

    def status(digest, token=assignment.token):
        return client.get(
            f"/work/files/{digest}", headers={"Authorization": f"Bearer {token}"}
        ).status_code

    assert [status(named), status(other), status(named, "1.1:x"), status(named, "")] == [
        200,
        404,
        403,
        403,
    ]
    pipeline.worker.send(result_of(assignment))
    pipeline.step()
    assert status(named) == 403


def test_an_upload_must_match_its_hash(pipeline, client):
    queue("job")
    pipeline.step()
    headers = {"Authorization": f"Bearer {pipeline.worker.take()[0].token}"}
    digest = hashlib.sha256(b"upload").hexdigest()
    assert client.put(f"/work/files/{digest}", b"upload").status_code == 403
    assert client.put(f"/work/files/{digest}", b"damaged", headers=headers).status_code == 400
    assert digest not in site_store()
    assert client.put(f"/work/files/{digest}", b"upload", headers=headers).status_code == 204
    assert site_store().read(digest) == b"upload"


def test_the_workers_redis_account_is_confined(pipeline):
    assert settings.SECRET_KEY not in worker_redis_url()
    with Redis.from_url(worker_redis_url()) as redis:
        assert redis.rpush(REPORTS_KEY, "report") == 1
        refused = [
            ("RPUSH", "arena:wake", "x"),
            ("PUBLISH", "group", "x"),
            ("KEYS", "*"),
            ("FLUSHALL",),
        ]
        for command in refused:
            with pytest.raises(NoPermissionError):
                redis.execute_command(*command)


def test_health_names_what_is_missing(idle_pipeline, client):
    before = client.get("/healthz")
    assert (before.status_code, before.json()["status"], before.json()["workers"]) == (
        200,
        "degraded",
        False,
    )
    idle_pipeline.add_worker()
    assert client.get("/healthz").json()["status"] == "ok"
