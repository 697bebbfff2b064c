"""For a view that needs a job's result to answer."""

import time
import uuid
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from django.db import connection, transaction
from redis import RedisError

from arena.dispatch.handlers import Handler
from arena.dispatch.models import Priority
from arena.dispatch.queue import enqueue, jobs_of
from arena.web.redis import batch, site_redis
from judge.jobs.base import Job

Result = TypeVar("Result")

REPLY_KEPT_SECONDS = 60
RESULT, FAILURE = b"+", b"-"


class JobFailed(Exception):
    """No result came. The text can be shown to anyone; the cause is in the coordinator's log."""


def run_and_wait(
    job: Job[Any, Result], *, owner: str, timeout: float = 30, seconds: float = 1
) -> Result:
    """Call this outside a transaction. A job that is not done in time is cancelled."""
    key = f"arena:reply:{uuid.uuid4().hex}"
    enqueue(job, Reply, subject=key, priority=Priority.INTERACTIVE, owner=owner, seconds=seconds)
    # Back to the pool, which a crowd of waiting requests would otherwise empty.
    connection.close()
    reply = _wait_for(key, time.monotonic() + timeout)
    if reply is None:
        jobs_of(Reply, key).delete()
        raise JobFailed("The judge is too busy just now. Please try again in a moment.")
    if reply == FAILURE:
        raise JobFailed("The judge could not run this. The fault is ours, and has been logged.")
    return job.decode_result(reply.removeprefix(RESULT))


def _wait_for(key: str, deadline: float) -> bytes | None:
    with suppress(RedisError):
        while (left := deadline - time.monotonic()) > 0:
            # Shorter than the client's socket timeout.
            popped: Any = site_redis().blpop([key], timeout=min(max(left, 0.01), 2))
            if popped:
                return bytes(popped[1])
    return None


class Reply(Handler[Job[Any, Any]]):
    def on_result(self, result: Any) -> None:
        self._send(RESULT + msgspec.json.encode(result))

    def on_failure(self, reason: str) -> None:
        self._send(FAILURE)

    def _send(self, reply: bytes) -> None:
        sending = batch().rpush(self.subject, reply).expire(self.subject, REPLY_KEPT_SECONDS)
        transaction.on_commit(sending.execute, robust=True)
