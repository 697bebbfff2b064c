"""One coordinator at a time. The lock ends with its holder, however that dies."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.db import connection

ADVISORY_LOCK = int.from_bytes(b"arena")
BATCH_LOCK = ADVISORY_LOCK + 1

# Ends the leadership, with `Deposed`, if the lock has been lost.
Check = Callable[[], object]


class Deposed(Exception):
    """The database has gone away, and the lock with it."""


def between_batches() -> None:
    """The caller's transaction then overlaps none of the coordinator's. On SQLite none can."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [BATCH_LOCK])


def leadership() -> AbstractContextManager[Check]:
    """Blocks until this process is the coordinator. Raises `Deposed`."""
    return _advisory_lock() if connection.vendor == "postgresql" else _file_lock()


@contextmanager
def _advisory_lock() -> Iterator[Check]:
    import psycopg

    try:
        # A connection of its own, since the lock lasts exactly as long as the session.
        with psycopg.connect(**connection.get_connection_params(), autocommit=True) as session:
            # Without these, a holder whose machine vanished would keep the lock for hours.
            session.execute("SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2")
            session.execute("SET tcp_keepalives_count = 3; SET tcp_user_timeout = 10000")
            session.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield lambda: session.execute("SELECT 1")
    except psycopg.OperationalError as error:
        raise Deposed(str(error)) from error


@contextmanager
def _file_lock() -> Iterator[Check]:
    with (settings.DATA / "coordinator.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield lambda: None
