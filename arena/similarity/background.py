"""Runs a report in a process of its own, which yields to the site and to grading."""

import subprocess
import sys
import threading

from django.db import connection, transaction
from django.utils import timezone

from arena.contests.models import Contest
from arena.similarity.models import Report


def start_report(contest: Contest) -> None:
    """Does nothing if one is running."""
    with transaction.atomic():
        report, _ = Report.objects.select_for_update().get_or_create(contest=contest)
        if report.is_running:
            return
        report.alive_at, report.read, report.to_read, report.failed = timezone.now(), 0, 0, False
        report.save()
    threading.Thread(target=_run, args=[contest], daemon=True).start()


def _run(contest: Contest) -> None:
    command = [
        "nice",
        sys.executable,
        "-P",
        "-m",
        "django",
        "similarity_report",
        "--",
        contest.slug,
    ]
    if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
        Report.objects.filter(contest=contest).update(alive_at=None, failed=True)
        connection.close()
