from functools import cache
from typing import Any

from django.conf import settings
from redis import Redis


@cache
def site_redis() -> Redis:
    """The process's client. Whatever is kept there may vanish at any moment."""
    return Redis.from_url(settings.REDIS_URL)


def batch() -> Any:
    """Commands that chain, and take effect together. redis-py's types do not know the chaining."""
    return site_redis().pipeline()
