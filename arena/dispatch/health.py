"""Which parts of the site work."""

from django.db import DatabaseError
from redis import RedisError

from arena.dispatch.models import Worker
from arena.dispatch.wakeups import ALIVE_KEY
from arena.web.redis import site_redis


def check_parts() -> dict[str, bool]:
    parts = {"database": True, "redis": True, "coordinator": False, "workers": False}
    try:
        parts["workers"] = Worker.objects.live().filter(draining=False).exists()
    except DatabaseError:
        parts["database"] = False
    try:
        parts["coordinator"] = bool(site_redis().exists(ALIVE_KEY))
    except RedisError:
        parts["redis"] = False
    return parts
