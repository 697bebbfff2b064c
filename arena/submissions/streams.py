"""Transcripts and traces of interactive tests, as they run.

    {"type": "lines", "judging": 7, "number": 1, "stream": "trace", "start": 0, "lines": [...]}

They have groups of their own, being far larger than results. The owner hears only of the tests
that are shown in full. Redis keeps a running test's lines for those who join late; once the test
has a result, they are in the files that the result names.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec
from django.db import transaction
from redis import RedisError

from arena.dispatch.broadcast import relay_on_commit
from arena.submissions.models import Judging
from arena.web.redis import batch, site_redis
from judge.grading.reuse import is_detailed
from judge.results import LiveLines

KEPT_SECONDS = 120


def group_for(submission_id: int, staff: bool) -> str:
    return f"watch.{submission_id}.{'staff' if staff else 'owner'}"


def publish(judging: Judging, lines: LiveLines) -> None:
    tests = judging.manifest.tests
    number, test = next((n, t) for n, t in enumerate(tests, 1) if t.id == lines.test_id)
    heading = {"type": "lines", "judging": judging.pk, "number": number}
    message = msgspec.json.encode(heading | msgspec.structs.asdict(lines))
    key = _key(judging, lines.test_id)
    keeping = batch().rpush(key, message).expire(key, KEPT_SECONDS)
    transaction.on_commit(keeping.execute, robust=True)
    for staff in (True, False) if is_detailed(test) else (True,):
        relay_on_commit(group_for(judging.submission_id, staff), msgspec.Raw(message))


def so_far(judging: Judging, test_id: str) -> list[dict[str, Any]]:
    """The messages of a test that is still running. The caller checks who may see it."""
    with suppress(RedisError):
        kept: Any = site_redis().lrange(_key(judging, test_id), 0, -1)
        return [msgspec.json.decode(message) for message in kept]
    return []


def forget(judging: Judging, test_ids: Iterable[str]) -> None:
    if keys := [_key(judging, test_id) for test_id in test_ids]:
        transaction.on_commit(lambda: site_redis().delete(*keys), robust=True)


def _key(judging: Judging, test_id: str) -> str:
    return f"arena:lines:{judging.pk}:{test_id}"
