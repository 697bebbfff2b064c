"""One of a worker's processes: it owns a core and an engine, and runs one job at a time."""

import logging
import threading
from functools import cached_property

import httpx

from judge.grading.engine import Engine
from judge.jobs.base import Context, decode_job
from judge.worker.fitness import Fitness
from judge.worker.protocol import Assignment
from judge.worker.setup import Setup
from judge.worker.transfer import LeaseLost, Transfer, site_client
from judge.worker.uplink import Reporter, Uplink

log = logging.getLogger(__name__)

# Open cells save the next job some tens of milliseconds, and hold tens of megabytes each.
IDLE_SECONDS = 60


class Slot:
    def __init__(self, setup: Setup, index: int) -> None:
        self._setup = setup
        self._core = setup.cores[index % len(setup.cores)]
        self._uplink = Uplink(setup.redis_url)
        self._client = site_client(setup.files) if isinstance(setup.files, str) else None
        self._in_use = threading.RLock()
        self._idle: threading.Timer | None = None

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self._setup.store(), self._setup.cache, core=self._core)

    def run(self, assignment: Assignment) -> None:
        log.debug("%s: attempt %d starts", assignment.label, assignment.attempt)
        with self._in_use:
            self._stop_idling()
            try:
                self._attempt(assignment)
            finally:
                self._idle = threading.Timer(IDLE_SECONDS, self.close)
                self._idle.daemon = True
                self._idle.start()

    def close(self) -> None:
        with self._in_use:
            self._stop_idling()
            if engine := self.__dict__.pop("_engine", None):
                engine.close()

    def _stop_idling(self) -> None:
        if self._idle:
            self._idle.cancel()

    def _attempt(self, assignment: Assignment) -> None:
        """A failure that is not the job's fault is left to the lease, which allows more tries."""
        reporter = Reporter(self._uplink, assignment)
        try:
            engine = self._engine
            if self._client:
                transfer = Transfer(self._client, engine.store, assignment)
                transfer.download()
                reporter.upload = transfer.upload
            job = decode_job(assignment.kind, assignment.job)
            reporter.finish(job.run(Context(engine.store, engine, reporter.emit)))
        except (LeaseLost, httpx.TransportError) as error:
            log.warning("%s: cannot exchange files: %r", assignment.label, error)
        except Exception as error:
            if trouble := Fitness(self._setup).trouble():
                log.warning("%s: abandoned. %s.", assignment.label, trouble)
            else:
                log.exception("%s: failed", assignment.label)
                reporter.fail(f"{type(error).__name__}: {error}")
            # The next job gets a new engine, whatever state this one was left in.
            self.close()
