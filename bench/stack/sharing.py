"""How workers are shared: long submissions beside a short one, and one spread over two cores."""

import time
from collections.abc import Iterator

from msgspec.structs import replace

from bench._report import duration, met, print_table
from bench.stack.sites import Participant, Sites
from judge.packages import read_package
from tests.doubling import doubling
from tests.live_site import Site, wait_until
from tests.site_helper import TESTS_PER_RECIPE
from tests.workspace.desk import jury_source

SOLVER = jury_source("lovely", "accepted/reference.py")
TESTS, QUEUED, TRIES = 30, 20, 5


def report(sites: Sites, scale: float) -> None:
    print_table(f"Sharing, at size {scale:g}", ["Work", "Arena", "Target"], _rows(sites, scale))


def _rows(sites: Sites, scale: float) -> Iterator[list[str]]:
    tests, queued, seconds = max(6, round(TESTS * scale)), round(QUEUED * scale), {}
    for slots in (1, 2):
        with sites.start(slots) as site:
            _add_lovely(site, tests)
            seconds[slots] = Participant(site, "alone").seconds_to_verdict("lovely", SOLVER)
    gain = seconds[1] / seconds[2]
    figure = f"{duration(seconds[1])} / {duration(seconds[2])} = {gain:.2f} ×"
    yield [f"lovely on {tests} tests, one slot against two", figure, met("1.8 ×", gain >= 1.8)]

    for senders in (1, queued):
        with sites.start() as site:
            _add_lovely(site, TESTS)
            short = site.add_problem(doubling(site.store, tests=19))
            quick, *others = (Participant(site, f"person{n}") for n in range(1 + senders))
            for number in range(queued):
                others[number % senders].submit("lovely", SOLVER)
            worst = max(quick.seconds_to_verdict(short) for _ in range(TRIES))
        name = f"A short one behind {queued} of lovely from {senders}, worst of {TRIES}"
        yield [name, duration(worst), met("5 s", worst <= 5)]


def _add_lovely(site: Site, tests: int) -> None:
    """Without the reference and the baselines, which would be graded at the same time."""
    manifest, _ = read_package("lovely", site.store)
    recipes = (replace(manifest.recipes[0], name=f"{n}") for n in range(tests // TESTS_PER_RECIPE))
    kept = {"recipes": tuple(recipes), "tests": (), "reference": None, "baselines": ()}
    site.add_problem(replace(manifest, **kept))
    wait_until(lambda: site.run("result = Problem.objects.get(slug='lovely').current.is_ready"))
    time.sleep(1)
