"""A contest of 10,000 entrants and 200,000 submissions: its table, its viewers and its pages."""

import time
from collections.abc import Iterator

import httpx
import numpy as np

from bench._report import duration, met, print_table
from bench.stack import viewers
from bench.stack.sites import Sites
from tests.live_site import Site, wait_until

SCORED_TESTS, REQUESTS = 150, 20


def report(sites: Sites, scale: float) -> None:
    with sites.start() as site:
        sizes = round(10_000 * scale), round(200_000 * scale)
        _call(site, "tests.crowded.build", "icpc", *sizes)
        _call(site, "tests.crowded.build", "relative", sizes[0] // 5, sizes[0], SCORED_TESTS)
        if sites.postgresql:
            # Autovacuum has done this long before a real contest is so large.
            site.run("from django.db import connection; connection.cursor().execute('ANALYZE')")
        for slug in ("icpc", "relative"):
            address = f"{site.url}/contests/{slug}/standings/snapshot.json"
            wait_until(
                lambda at=address: httpx.get(at, timeout=120).json()["epoch"], "a live table"
            )
        title = f"{sizes[0]:,} entrants and {sizes[1]:,} submissions"
        print_table(title, ["Work", "Arena", "Target"], _table_rows(site, scale))
        headings = ["Viewer and page", "Queries", "Median", "95%", "Target"]
        print_table(f"Pages, with {title}", headings, _page_rows(site))


def _table_rows(site: Site, scale: float) -> Iterator[list[str]]:
    count = round(2000 * scale)
    usual, late = np.quantile(viewers.delays(site, "icpc", count), [0.5, 0.99], method="higher")
    figure = f"median {duration(usual)}, 99% {duration(late)}"
    yield [f"20 verdicts a second to {count:,} viewers", figure, met("0.5 s", late <= 0.5)]
    for name, target, arguments in (
        ("A verdict on the table", 0.01, ["icpc"]),
        (f"A new best among {count:,} on {SCORED_TESTS} tests", 0.1, ["relative", SCORED_TESTS]),
    ):
        building, seconds = _call(site, "bench.stack.tables.seconds_for_a_verdict", *arguments)
        yield [name, duration(seconds), met(duration(target), seconds <= target)]
        yield ["Building that table from nothing", duration(building), ""]


def _page_rows(site: Site) -> Iterator[list[str]]:
    counts = _call(site, "tests.crowded.query_counts", "icpc")
    with httpx.Client(base_url=site.url, timeout=120, verify=False) as client:
        for name, (path, headers) in _call(site, "tests.crowded.requests", "icpc").items():
            times = []
            for _ in range(1 + REQUESTS):
                began = time.perf_counter()
                client.get(path, headers=headers).raise_for_status()
                times.append(time.perf_counter() - began)
            usual, late = np.quantile(times[1:], [0.5, 0.95])
            target = met("100 ms", late <= 0.1)
            yield [name, str(counts[name]), duration(usual), duration(late), target]


def _call(site: Site, function: str, *arguments: object):
    """By name, since importing it here would need the site's settings."""
    code = "import pkgutil; result = pkgutil.resolve_name(function)(*arguments)"
    return site.run(code, function=function, arguments=arguments)
