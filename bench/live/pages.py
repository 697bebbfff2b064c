"""How long the site takes to answer for a participant's pages, beside its health check."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import httpx

from bench._report import duration, print_table
from tests.live_site import Site
from tests.workspace.desk import add_small, client_of, jury_source


def seconds(request: Callable[[], httpx.Response]) -> float:
    times = []
    for _ in range(15):
        began = time.perf_counter()
        request().raise_for_status()
        times.append(time.perf_counter() - began)
    return median(times)


def measure(site: Site) -> None:
    client, slug = client_of(site, "reader"), add_small(site, "feed")
    source = jury_source("feed", "accepted/reference.py")
    small, large = (site.submit("reader", slug, source + "x = 1\n" * n) for n in (0, 10_000))
    site.wait_for_verdict(large)
    paths = {
        "Health check": "/healthz",
        "Problem list": "/problems/",
        "Statement and editor": f"/problems/{slug}/",
        "Submission": f"/submissions/{small}/",
        "Submission of 10,000 lines": f"/submissions/{large}/",
        "Leaderboard": "/contests/practice/standings/",
    }
    timed = {name: seconds(partial(client.get, path)) for name, path in paths.items()}
    fields = {"language": "python3", "source": source, "on": "samples"}
    run = partial(client.post, f"/problems/{slug}/try/", data=fields)
    timed["Run on three samples, with pictures"] = seconds(run)
    unit = timed["Health check"]
    rows = ([name, duration(each), f"{each / unit:.1f}"] for name, each in timed.items())
    print_table("Pages", ["", "Median", "Health checks"], rows)
