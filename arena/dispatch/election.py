"""One coordinator at a time. The lock ends with its holder, however that dies."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

ADVISORY_LOCK = int.from_bytes(b"arena")

# Raises if the lock has been lost.
Check = Callable[[], object]


@contextmanager
def leadership() -> Iterator[Check]:
    """Blocks until this process is the coordinator."""
    if connection.vendor == "postgresql":
        import psycopg

        # A connection of its own, since the lock lasts exactly as long as the session.
        with psycopg.connect(**connection.get_connection_params(), autocommit=True) as session:
            # Without these, a holder whose machine vanished would keep the lock for hours.
            session.execute("SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2")
            session.execute("SET tcp_keepalives_count = 3")
            session.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield lambda: session.execute("SELECT 1")
    else:
        with (settings.DATA / "coordinator.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield lambda: None
