"""Runs beside a live site's database: made-up verdicts, and what one costs a live table."""

import time
from statistics import median

from arena.contests.models import Contest
from arena.standings.feed import Feed
from arena.standings.loading import Loader
from arena.standings.scope import scope_of
from tests.standings import stage

REPEATS = 15
MINUTE = 250


def seconds_for_a_verdict(slug: str, scored_tests: int = 0) -> tuple[float, float]:
    """To build the table, and to turn a stored verdict into a frame. Each is a new best."""
    contest = Contest.objects.get(slug=slug)
    began = time.perf_counter()
    feed = Feed(Loader(contest, scope_of(contest, "jury")))
    building, times = time.perf_counter() - began, []
    for number, entry in enumerate(contest.entries.order_by("-pk")[:REPEATS]):
        submission = stage.submit(entry, "A", MINUTE, tests=[3000 + number] * scored_tests)
        began = time.perf_counter()
        feed.reread((), [submission.pk])
        if feed.next_frame(with_insights=False):
            times.append(time.perf_counter() - began)
    return building, median(times)


def give_verdicts(slug: str, count: int, per_second: int) -> dict[int, float]:
    """Each solves a problem for another entrant. Returns when, by the entrant's id."""
    entries = Contest.objects.get(slug=slug).entries.order_by("pk")
    solvers = entries.filter(
        submissions__judging__verdict="AC", submissions__contest_problem__label="B"
    )
    chosen = list(entries.exclude(pk__in=solvers.values("pk"))[:count])
    began, moments = time.time(), {}
    for number, entry in enumerate(chosen):
        time.sleep(max(0, began + number / per_second - time.time()))
        stage.submit(entry, "B", MINUTE)
        moments[entry.pk] = time.time()
    return moments
