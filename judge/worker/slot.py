"""One of a worker's processes: it owns a core and an engine, and runs one job at a time."""

import logging
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import httpx

from judge.grading.engine import Engine
from judge.jobs.base import Context, decode_job
from judge.store import Store
from judge.worker.protocol import Assignment
from judge.worker.transfer import LeaseLost, Transfer, site_client
from judge.worker.uplink import Reporter, Uplink

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Setup:
    redis_url: str
    cache: Path
    cores: tuple[int, ...]
    # Where files come from: the site's address, or its own store when it is on this machine.
    files: str | Path

    def store(self) -> Store:
        if isinstance(self.files, Path):
            return Store(self.files, durable=True)
        return Store(self.cache / "files")


class Slot:
    def __init__(self, setup: Setup, index: int) -> None:
        self._setup = setup
        self._core = setup.cores[index % len(setup.cores)]
        self._store = setup.store()
        self._uplink = Uplink(setup.redis_url)
        self._client = site_client(setup.files) if isinstance(setup.files, str) else None

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self._store, self._setup.cache, core=self._core)

    def run(self, assignment: Assignment) -> None:
        log.info("%s: attempt %d starts", assignment.label, assignment.attempt)
        transfer = self._client and Transfer(self._client, self._store, assignment)
        upload = transfer.upload if transfer else lambda _: None
        reporter = Reporter(self._uplink, assignment, upload)
        try:
            if transfer:
                transfer.download()
            job = decode_job(assignment.kind, assignment.job)
            reporter.finish(job.run(Context(self._store, self._engine, reporter.emit)))
        except (LeaseLost, httpx.TransportError) as error:
            # Not the job's fault, so it is left to the lease, which allows more tries.
            log.warning("%s: cannot exchange files: %r", assignment.label, error)
        except Exception as error:
            log.exception("%s: failed", assignment.label)
            reporter.fail(f"{type(error).__name__}: {error}")
            # The next job gets a new engine, whatever state this one was left in.
            self.close()

    def close(self) -> None:
        if engine := self.__dict__.pop("_engine", None):
            engine.close()
