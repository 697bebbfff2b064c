"""What a worker finds out about its machine, for the site to show and to choose workers by."""

import logging
import socket
import time
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from judge.languages.probing import prepare, probe
from judge.languages.registry import languages
from judge.sandbox.machine import describe_machine
from judge.sandbox.records import SandboxError
from judge.worker.protocol import Abilities, OfferedLanguage
from judge.worker.setup import Setup

log = logging.getLogger(__name__)

CALIBRATION_STEPS = 200_000
CALIBRATION_RUNS = 7


def survey(setup: Setup) -> Iterator[Abilities]:
    """Again after each language, so that a slow compiler's first probe holds up no other."""
    machine = describe_machine()
    host, slots = socket.gethostname(), len(setup.cores)
    found = Abilities(host, slots, machine.cpu, machine.accounting, calibrate(), probing=True)
    for name in languages():
        try:
            report = probe(name, setup.cache)
        except (SandboxError, OSError) as error:
            log.info("Not offering %s: %s", name, error)
            continue
        offered = msgspec.convert(report, OfferedLanguage, from_attributes=True)
        found = replace(found, languages=(*found.languages, offered))
        yield found
    yield replace(found, probing=False)
    for offered in found.languages:
        try:
            prepare(offered.id, setup.cache)
        except (SandboxError, OSError) as error:
            log.warning("Could not prepare %s: %s", offered.id, error)


def calibrate() -> float:
    """The CPU time of a fixed computation. The least of several runs is the least disturbed."""
    return min(_time_computation() for _ in range(CALIBRATION_RUNS))


def _time_computation() -> float:
    began, state = time.thread_time(), 1
    for _ in range(CALIBRATION_STEPS):
        state = state * 48271 % 2147483647
    return time.thread_time() - began
