"""The coordinator's process. Of several on one database, one works and the others wait."""

import logging
import signal
import threading
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import connection
from redis import RedisError

from arena.server.startup import start_django

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


def coordinate(stop: threading.Event) -> None:
    """Any error that is not an outage ends the process, and the supervisor starts another."""
    from arena.dispatch.coordinator import Coordinator
    from arena.dispatch.election import leadership
    from arena.dispatch.signals import sweep
    from arena.standings import keeper
    from arena.standings.tables import finalists
    from arena.submissions.finals import follow_contests

    sweep.connect(lambda **_: follow_contests(finalists), weak=False)
    coordinator = Coordinator()
    with leadership() as check_leadership:
        signal.signal(signal.SIGTERM, lambda *_: stop.set())
        standings = threading.Thread(target=keeper.run, args=[stop], daemon=True)
        standings.start()
        healthy = True
        coordinator.take_over()
        while not stop.is_set() and standings.is_alive():
            try:
                if coordinator.step():
                    check_leadership()
            except (DatabaseError, RedisError) as error:
                if healthy:
                    log.error("Grading is paused until this passes: %s", error)
                healthy = False
                with suppress(DatabaseError):
                    connection.close()
                stop.wait(RETRY_SECONDS)
                check_leadership()
                coordinator.take_over()
            else:
                healthy = True


if __name__ == "__main__":
    start_django()
    coordinate(threading.Event())
