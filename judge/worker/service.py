"""A worker's main process: Celery's consumer, a pool of slots, and the heartbeat.

SIGTERM or Ctrl-C drains it: running jobs finish, and the rest go back to the coordinator.
"""

import logging
import os
import secrets
import socket
import warnings
from collections.abc import Callable
from typing import Any

from billiard.process import current_process
from celery import signals
from celery.exceptions import SecurityWarning
from celery.worker import state
from celery.worker.consumer import Consumer

from judge.jobs.base import import_kinds
from judge.languages.probing import check_sandbox
from judge.play.process import HostProcess
from judge.worker.broker import celery_app, queue_name
from judge.worker.protocol import TASK_NAME, Assignment
from judge.worker.pulse import Pulse
from judge.worker.setup import Setup
from judge.worker.slot import Slot

log = logging.getLogger(__name__)


class EagerConsumer(Consumer):  # type: ignore[misc]
    def ensure_connected(self, conn: Any) -> Any:
        """Celery would back off to half a minute, which is a long time in a contest."""
        said = set()

        def explain(error: Exception, interval: float) -> None:
            if str(error) not in said:
                said.add(str(error))
                log.warning("Waiting for Redis at %s: %s", conn.as_uri(), error)

        return conn.ensure_connection(
            explain,
            interval_start=0.2,
            interval_step=0.2,
            interval_max=1,
            callback=state.maybe_shutdown,
        )


def _held() -> tuple[tuple[int, int], ...]:
    # Celery's thread changes these sets; copying the references underneath them is atomic.
    references = state.active_requests.data | state.reserved_requests.data
    requests = filter(None, (reference() for reference in references))
    return tuple((request.kwargs["job_id"], request.kwargs["attempt"]) for request in requests)


def work(setup: Setup) -> int:
    """Raises `SandboxError`, with the remedy, on a machine that cannot isolate programs."""
    check_sandbox()
    name = f"{socket.gethostname()[:60]}-{secrets.token_hex(3)}"
    app = celery_app(setup.redis_url)
    pulse = Pulse(name, setup, _held)
    play_host = HostProcess(setup.redis_url, setup.cache)
    slots: list[Slot] = []

    @app.task(name=TASK_NAME)  # type: ignore[untyped-decorator]
    def run(**assignment: Any) -> None:
        slots[0].run(Assignment(**assignment))

    def open_slot() -> None:
        # Out of the terminal's reach, so that Ctrl-C drains rather than kills what is running.
        os.setsid()
        slots.append(Slot(setup, current_process().index))

    _on(signals.setup_logging, lambda: None)
    _on(signals.worker_process_init, open_slot)
    _on(signals.worker_process_shutdown, lambda: slots[0].close())
    _on(signals.worker_ready, pulse.start)
    _on(signals.worker_ready, play_host.start)
    _on(signals.worker_shutting_down, pulse.drain)
    # Programs run unprivileged in the sandbox, whoever starts the worker.
    warnings.simplefilter("ignore", SecurityWarning)
    # It would tell, on leaving, of jobs that the coordinator takes back anyway.
    logging.getLogger("kombu.transport.virtual").setLevel(logging.ERROR)
    # Before the fork, so that the slots share the memory.
    import_kinds()
    worker = app.Worker(
        hostname=name,
        queues=[queue_name(name)],
        concurrency=len(setup.cores),
        consumer_cls=EagerConsumer,
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    try:
        worker.start()
    finally:
        pulse.stop()
        play_host.stop()
    return int(worker.exitcode or 0)


def _on(signal: Any, action: Callable[[], object]) -> None:
    signal.connect(lambda **_: action(), weak=False)
