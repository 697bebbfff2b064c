"""The memory of all a site's processes, with shared pages counted once."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bench._report import met, print_table
from bench.stack.sites import Participant, Sites, seconds_for_burst
from tests.doubling import doubling
from tests.live_site import Site, descendants

PEOPLE, ROUNDS = 100, 5
# Allocators and the database's cache settle within this.
NOISE = 0.05


def report(sites: Sites, scale: float) -> None:
    print_table(f"Memory, at size {scale:g}", ["When", "In all", "Target"], _rows(sites, scale))


def _rows(sites: Sites, scale: float) -> Iterator[list[str]]:
    with sites.start() as site:
        problem = site.add_problem(doubling(site.store, tests=1))
        people = [Participant(site, f"person{n}") for n in range(PEOPLE)]
        people[0].seconds_to_verdict(problem)
        idle = _megabytes(site)
        yield ["Idle", f"{idle:.0f} MB", met("500 MB", idle < 500)]
        share, sizes = round(10_000 * scale / ROUNDS), []
        for done in range(1, ROUNDS + 1):
            seconds_for_burst(site, people, problem, share)
            sizes.append(_megabytes(site))
            level = met("No growth", sizes[-1] <= sizes[0] * (1 + NOISE)) if done == ROUNDS else ""
            yield [f"After {done * share:,} submissions", f"{sizes[-1]:.0f} MB", level]


def _megabytes(site: Site) -> float:
    time.sleep(2)
    kibibytes = 0
    for pid in (site.process.pid, *descendants(site.process.pid)):
        with suppress(OSError):
            rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
            kibibytes += sum(map(int, re.findall(r"^Pss: +(\d+)", rollup, re.MULTILINE)))
    return kibibytes * 1024 / 1e6
