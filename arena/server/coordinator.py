"""The coordinator's process. Of several on one database, one works and the others wait."""

import logging
import signal
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from django.db import Error as DatabaseError
from django.db import connection
from redis import RedisError

from arena.server.startup import start_django

if TYPE_CHECKING:
    from arena.dispatch.coordinator import Coordinator
    from arena.dispatch.election import Check

log = logging.getLogger("arena.server.coordinator")

RETRY_SECONDS = 0.5


def coordinate(stop: threading.Event) -> None:
    """Any error that is not an outage ends the process, and the supervisor starts another."""
    from arena.dispatch.coordinator import Coordinator
    from arena.dispatch.election import Deposed, leadership
    from arena.dispatch.signals import sweep
    from arena.server.generation_log import GenerationLog
    from arena.standings.tables import finalists
    from arena.submissions.finals import follow_contests

    sweep.connect(lambda **_: follow_contests(finalists), weak=False)
    sweep.connect(GenerationLog().follow, weak=False)
    coordinator = Coordinator()
    known = ""
    while not stop.is_set():
        try:
            with leadership() as check_leadership:
                known = ""
                _lead(coordinator, check_leadership, stop)
                return
        except Deposed as error:
            if str(error) != known:
                log.error("Waiting for the database: %s", known := str(error))
            time.sleep(RETRY_SECONDS)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _lead(coordinator: "Coordinator", check_leadership: "Check", stop: threading.Event) -> None:
    from arena.standings import keeper

    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    term_ended = threading.Event()
    standings = threading.Thread(target=keeper.run, args=[term_ended], daemon=True)
    standings.start()
    healthy = True
    coordinator.take_over()
    try:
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
    finally:
        term_ended.set()
        standings.join()


if __name__ == "__main__":
    start_django()
    coordinate(threading.Event())
