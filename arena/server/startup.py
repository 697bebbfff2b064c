import gc
import logging
import os
import resource

import django
from django.db import connection

from arena import environment

RECONNECT_SECONDS = 0.2


def start_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena.settings")
    # Every viewer is a socket, and the usual soft limit is 1,024.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    django.setup()
    if environment.DATABASE_URL:
        _reconnect_promptly()
    # Modules live for ever, so no collection need look at them again.
    gc.freeze()


def reach_database() -> None:
    """Raises `DatabaseError` at once and with the cause, where the pool would only time out."""
    if connection.vendor == "postgresql":
        import psycopg

        with connection.wrap_database_errors:
            parameters = connection.get_connection_params()
            parameters.setdefault("connect_timeout", 10)
            psycopg.connect(**parameters).close()


def _reconnect_promptly() -> None:
    """After PostgreSQL restarts, the pool would double a pause for each dead connection."""
    from psycopg_pool.base import AttemptWithBackoff

    AttemptWithBackoff.INITIAL_DELAY = RECONNECT_SECONDS
    AttemptWithBackoff.DELAY_BACKOFF = 1
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
