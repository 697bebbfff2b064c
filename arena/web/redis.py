from functools import cache

from django.conf import settings
from redis import Redis


@cache
def site_redis() -> Redis:
    """The process's client. Whatever is kept there may vanish at any moment."""
    return Redis.from_url(settings.REDIS_URL)
