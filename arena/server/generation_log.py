"""Shows in the terminal how far the generation of tests has got."""

import logging
import time

from arena.catalog.models import FINISHED, Preparation

log = logging.getLogger(__name__)

EVERY_SECONDS = 5


class GenerationLog:
    def __init__(self) -> None:
        self._running: set[int] = set()
        self._last_line = ""
        self._next_line_at = 0.0

    def follow(self, **_: object) -> None:
        running = list(Preparation.objects.exclude(stage__in=FINISHED).order_by("slug"))
        was_running, self._running = self._running, {each.pk for each in running}
        for ended in Preparation.objects.filter(pk__in=was_running - self._running):
            if ended.error:
                log.error("%s failed: %s", ended, ended.error)
            else:
                log.info("%s is done", ended)
        generating = (each for each in running if each.stage == Preparation.Stage.GENERATING)
        line = ", ".join(f"{each.slug} {each.done}/{each.total}" for each in generating)
        if line and line != self._last_line and time.monotonic() >= self._next_line_at:
            log.info("Generating tests: %s", line)
            self._last_line, self._next_line_at = line, time.monotonic() + EVERY_SECONDS
