"""Makes a contest's report. It sets an alarm, and so needs a process's main thread."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena.contests.models import Contest, ContestProblem, Entry
from arena.similarity.fingerprints import NOTHING, fingerprints
from arena.similarity.models import Pair, Report
from arena.similarity.programs import Reader, jury_files
from arena.similarity.ranking import Document, best_matches
from arena.submissions.models import Submission

PAIRS_PER_PROBLEM = 250
# Of processor time for one source: a lexer's patterns can be made to backtrack.
READING_SECONDS = 5.0
JURY = 0


class _TooSlow(BaseException):
    pass


def make_report(contest: Contest) -> Report:
    report, _ = Report.objects.get_or_create(contest=contest)
    problems = list(contest.problems.exclude(problem__current=None))
    report.to_read = sum(_submissions(problem).count() for problem in problems)
    report.read, report.skipped, report.failed = 0, [], False
    _show_progress(report)
    pairs = [pair for problem in problems for pair in _pairs(report, problem)]
    with transaction.atomic():
        # Some may have been deleted meanwhile.
        left = {
            None,
            *Submission.objects.filter(entry__contest=contest).values_list("pk", flat=True),
        }
        report.pairs.all().delete()
        Pair.objects.bulk_create(p for p in pairs if {p.first_id, p.second_id} <= left)
        report.compared, report.made_at, report.alive_at = report.read, timezone.now(), None
        report.save()
    return report


def _submissions(problem: ContestProblem) -> QuerySet[Submission]:
    """Practice after a contest is left out: the jury's solutions are open by then."""
    not_competing = Entry.Kind.BASELINE, Entry.Kind.PRACTICE, Entry.Kind.VIRTUAL
    made = problem.submissions.exclude(source="").exclude(entry__kind__in=not_competing)
    closes_at = problem.contest.closes_at
    return made.filter(created_at__lt=closes_at) if closes_at else made


def _pairs(report: Report, problem: ContestProblem) -> Iterator[Pair]:
    reader, jury = Reader(problem.manifest), list(jury_files(problem.manifest).items())
    documents = [
        Document(JURY, fingerprints(reader.tokens(file, name).codes)) for name, file in jury
    ]
    rows = _submissions(problem).order_by("created_at", "id")
    submissions = list(rows.values_list("id", "entry", "source", "file_name"))
    shown_at = time.monotonic()
    for id_, entry, source, file_name in submissions:
        try:
            with _time_limit():
                found = fingerprints(reader.tokens(source, file_name).codes)
        except _TooSlow:
            found = NOTHING
            report.skipped.append(id_)
        documents.append(Document(entry, found))
        report.read += 1
        if time.monotonic() - shown_at > 1:
            _show_progress(report)
            shown_at = time.monotonic()
    for match in best_matches(documents, PAIRS_PER_PROBLEM):
        pair = Pair(
            report=report,
            problem=problem,
            second_id=submissions[match.second - len(jury)][0],
            strength=match.strength,
            shared=match.shared,
            first_percent=100 * match.shared // match.first_size,
            second_percent=100 * match.shared // match.second_size,
        )
        if match.first < len(jury):
            pair.jury_name, pair.jury_source = jury[match.first]
        else:
            pair.first_id = submissions[match.first - len(jury)][0]
        yield pair


def _show_progress(report: Report) -> None:
    report.alive_at = timezone.now()
    report.save(update_fields=["alive_at", "read", "to_read", "failed"])


@contextmanager
def _time_limit() -> Iterator[None]:
    def give_up(*_: object) -> NoReturn:
        raise _TooSlow

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, READING_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
