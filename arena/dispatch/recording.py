"""Passes workers' reports to the jobs' handlers, and decides when to try a job again."""

import logging
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.utils.module_loading import import_string

from arena.dispatch.handlers import Handler
from arena.dispatch.models import QueuedJob
from judge.jobs.base import decode_job
from judge.worker.protocol import Report

log = logging.getLogger(__name__)

MAX_ERRORS = 3
# More lenient, since a lease is mostly lost through no fault of the job.
MAX_LOST_LEASES = 8

# By job, the worker that its next try should avoid. Only a hint, so it is kept in memory.
failed_on: dict[int, str | None] = {}


def record(report: Report) -> None:
    """A report from any attempt but the one that holds the lease is dropped."""
    leased = QueuedJob.objects.select_for_update().exclude(worker=None)
    row = leased.filter(pk=report.job_id, attempt=report.attempt).first()
    if row is None:
        return

    def deliver(handler: Handler[Any]) -> None:
        if report.result:
            QueuedJob.objects.filter(pk=row.pk).delete()
        if report.events:
            handler.on_events([handler.job.decode_event(event) for event in report.events])
        if report.result:
            handler.on_result(handler.job.decode_result(report.result))

    error = _call_handler(row, deliver) or report.error
    if error is not None:
        row.errors += 1
        _retry_or_fail(row, error, give_up=row.errors >= MAX_ERRORS)


def lose_lease(row: QueuedJob) -> None:
    row.lost_leases += 1
    reason = f"The job was lost {row.lost_leases} times, last by {row.worker_id}."
    _retry_or_fail(row, reason, give_up=row.lost_leases >= MAX_LOST_LEASES)


def _retry_or_fail(row: QueuedJob, reason: str, *, give_up: bool) -> None:
    stored = QueuedJob.objects.filter(pk=row.pk)
    if give_up:
        log.error("%s: giving up: %s", row, reason)
        stored.delete()
        _call_handler(row, lambda handler: handler.on_failure(reason))
    else:
        log.warning("%s: will be tried again: %s", row, reason)
        failed_on[row.pk] = row.worker_id
        stored.update(worker=None, lease_until=None, errors=row.errors, lost_leases=row.lost_leases)


def _call_handler(row: QueuedJob, call: Callable[[Handler[Any]], None]) -> str | None:
    """Return what went wrong, if anything did. An outage is not the job's fault, and is raised."""
    try:
        with transaction.atomic():
            job = decode_job(row.kind, row.payload)
            call(import_string(row.handler)(job, row.subject, row.worker_id))
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        log.exception("%s: its handler failed", row)
        return f"Recording the result failed: {error!r}"
    return None
