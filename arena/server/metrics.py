"""/metrics, in Prometheus's format. Read from the database, so every web process says the same.

Nothing here counts verdicts other than judge errors: that would tell of a frozen contest.
"""

import shutil
from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from arena.accounts import tokens
from arena.dispatch import fleet
from arena.dispatch.health import check_parts
from arena.dispatch.models import Priority, Worker
from arena.submissions.models import UNFINISHED, Judging, Submission

RECENT = timedelta(minutes=10)
MOST_SAMPLED = 1000
QUANTILES = (0.5, 0.95, 1)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
    token = tokens.find(bearer) if bearer else None
    if not (token.user if token else request.user).is_staff:
        message = "Metrics are for staff. Log in, or send “Authorization: Bearer TOKEN”."
        return HttpResponseForbidden(message, content_type="text/plain; charset=utf-8")
    return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE_LATEST)


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        yield _gauge("up", "Whether a part of the site works.", "part", check_parts().items())
        free = shutil.disk_usage(settings.DATA).free
        yield GaugeMetricFamily("arena_data_free_bytes", "Room on the data disk.", free)
        yield from _workers()
        yield from _queue()
        yield from _submissions()


def _workers() -> Iterator[Metric]:
    workers = list(Worker.objects.live())
    slots = ((each.name, 0 if each.draining else each.abilities.slots) for each in workers)
    yield _gauge("worker_slots", "Slots that take jobs.", "worker", slots)
    times = ((each.name, each.abilities.calibration_seconds) for each in workers)
    yield _gauge("worker_calibration_seconds", "The time of a fixed computation.", "worker", times)


def _queue() -> Iterator[Metric]:
    now = timezone.now()
    found = {row.priority: row for row in fleet.backlog()}
    rows = {p.name.lower(): found.get(p) or fleet.Backlog(p, 0, 0, 0, now) for p in Priority}
    waiting = ((name, row.waiting) for name, row in rows.items())
    yield _gauge("jobs_waiting", "Jobs that no worker holds.", "priority", waiting)
    running = ((name, row.running) for name, row in rows.items())
    yield _gauge("jobs_running", "Jobs that a worker holds.", "priority", running)
    work = ((name, row.seconds) for name, row in rows.items())
    yield _gauge("jobs_expected_seconds", "The work in the queue, for one slot.", "priority", work)
    ages = ((name, (now - row.oldest).total_seconds()) for name, row in rows.items())
    yield _gauge("oldest_job_seconds", "The age of the oldest job.", "priority", ages)
    stranded = fleet.stranded_jobs()
    yield GaugeMetricFamily("arena_jobs_stranded", "Jobs that suit no live worker.", stranded)


def _submissions() -> Iterator[Metric]:
    total = Submission.objects.count()
    yield CounterMetricFamily("arena_submissions", "Submissions received.", total)
    unfinished = Judging.objects.filter(state__in=UNFINISHED).values_list("state")
    counts = dict(unfinished.annotate(Count("pk")))
    by_state = ((state.value, counts.get(state, 0)) for state in UNFINISHED)
    yield _gauge("judgings_unfinished", "Judgings with no result yet.", "state", by_state)

    errors = Judging.objects.filter(verdict="JE").values("pk")
    current = sum(
        Submission.objects.filter(**{f"{field}__in": errors}).count()
        for field in ("judging", "final_judging")
    )
    yield GaugeMetricFamily("arena_judge_errors", "Current results that are judge errors.", current)

    newest = Judging.objects.order_by("-id").values_list("priority", "created_at", "finished_at")
    since = timezone.now() - RECENT
    waits = sorted(
        (finished - created).total_seconds()
        for priority, created, finished in newest[:MOST_SAMPLED]
        if priority < Priority.BULK and finished and finished > since
    )
    quantiles = ((str(q), waits[round(q * (len(waits) - 1))]) for q in QUANTILES if waits)
    yield _gauge("verdict_seconds", "From submission to verdict, lately.", "quantile", quantiles)


def _gauge(name: str, meaning: str, label: str, values: Iterable[tuple[str, float]]) -> Metric:
    gauge = GaugeMetricFamily(f"arena_{name}", meaning, labels=[label])
    for labelled, value in values:
        gauge.add_metric([labelled], float(value))
    return gauge
