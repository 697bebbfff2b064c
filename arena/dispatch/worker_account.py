"""The Redis account for remote workers, which reaches only the job and report queues."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.crypto import salted_hmac
from redis import ResponseError

from arena.web.redis import site_redis
from judge.redis_keys import KEY_PREFIX

USER = "arena-worker"
COMMANDS = "ping hello select multi exec exists llen"
COMMANDS += " brpop lpush rpush expire sadd smembers"


def _password() -> str:
    return salted_hmac("worker account", "", algorithm="sha256").hexdigest()


def worker_redis_url() -> str:
    url = urlsplit(settings.REDIS_URL)
    credentials = f"{USER}:{_password()}@{url.netloc.rpartition('@')[2]}"
    return f"{url.scheme}://{credentials}{url.path}" + (url.query and f"?{url.query}")


def ensure_worker_account() -> None:
    """Redis forgets accounts when it restarts. Some hosted ones let no client make them."""
    allowed = [f"+{command}" for command in COMMANDS.split()]
    rules = ["reset", "on", f">{_password()}", f"~{KEY_PREFIX}*", "resetchannels", *allowed]
    with suppress(ResponseError):
        site_redis().execute_command("ACL", "SETUSER", USER, *rules)  # type: ignore[no-untyped-call]
