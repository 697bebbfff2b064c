"""Tells the coordinator, every few seconds, what this worker can do and what it holds."""

import logging
import threading
import time
from collections.abc import Callable

from judge.worker.abilities import survey
from judge.worker.fitness import Fitness
from judge.worker.protocol import HEARTBEAT_SECONDS, Abilities, Farewell, Heartbeat
from judge.worker.setup import Setup
from judge.worker.uplink import Uplink

log = logging.getLogger(__name__)


class Pulse:
    def __init__(
        self, name: str, setup: Setup, held: Callable[[], tuple[tuple[int, int], ...]]
    ) -> None:
        self._name = name
        self._setup = setup
        self._held = held
        self._uplink = Uplink(setup.redis_url)
        self._abilities: Abilities | None = None
        self._draining = self._stopped = False
        self._fit = threading.Event()
        self._changed = threading.Event()
        self._beating = threading.Thread(target=self._beat, daemon=True)

    def start(self) -> None:
        self._beating.start()
        # Apart from the heartbeat, since either can take longer than a lease.
        for task in (self._survey, self._watch_fitness):
            threading.Thread(target=task, daemon=True).start()

    def drain(self) -> None:
        self._draining = True
        self._changed.set()

    def stop(self) -> None:
        self._stopped = True
        self._changed.set()
        if self._beating.is_alive():
            self._beating.join()
            self._uplink.send(Farewell(self._name))

    def _survey(self) -> None:
        self._fit.wait()
        for abilities in survey(self._setup):
            self._abilities = abilities
            self._changed.set()
        log.info("Grading %s", ", ".join(language.id for language in abilities.languages))

    def _watch_fitness(self) -> None:
        fitness, known = Fitness(self._setup), None
        while True:
            if trouble := fitness.trouble():
                self._fit.clear()
            else:
                self._fit.set()
            if trouble != known:
                log.warning(f"Taking no jobs. {trouble}." if trouble else "Taking jobs again.")
                self._changed.set()
            known = trouble
            time.sleep(HEARTBEAT_SECONDS)

    def _beat(self) -> None:
        while not self._stopped:
            if self._abilities:
                resting = self._draining or not self._fit.is_set()
                self._uplink.send(Heartbeat(self._name, self._abilities, self._held(), resting))
            self._changed.wait(HEARTBEAT_SECONDS)
            self._changed.clear()
