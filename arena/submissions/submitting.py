"""The one way in for a submission, whether from a page or the API."""

import hashlib
import logging
import math
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.utils import timezone

from arena.accounts.models import User
from arena.contests.access import Seat
from arena.contests.entering import entry_for_submitting
from arena.contests.models import ContestProblem, Entry
from arena.dispatch.fleet import await_language, offered_languages
from arena.dispatch.models import Priority
from arena.dispatch.store import site_store
from arena.dispatch.wakeups import wake_coordinator
from arena.submissions.models import FinalRound, Submission
from arena.submissions.refusal import Refused
from arena.submissions.signals import results_changed
from arena.web.rates import Rate, TooOften
from judge.grading.sources import SourceError, clean_source, submitted_name
from judge.languages import registry
from judge.problem import Problem, Program
from judge.results import Verdict
from judge.worker.protocol import OfferedLanguage

log = logging.getLogger(__name__)

RATE = Rate("submissions", 120, 60)
# From a client that sends no request key, the same source this soon is the same request.
DOUBLE_CLICK = timedelta(seconds=3)
# Neither starts a wait nor uses up the cap.
FREE_VERDICTS = (Verdict.CE, Verdict.JE)


def submit(
    seat: Seat,
    contest_problem: ContestProblem,
    *,
    language: str,
    source: bytes,
    file_name: str = "",
    request_key: str = "",
) -> Submission:
    """`contest_problem` comes from `seat.problem`. Raises `Refused`."""
    now = timezone.now()
    user = seat.user
    if (refusal := seat.submit_refusal) or not isinstance(user, User):
        raise Refused(refusal or "Log in to submit.")
    try:
        RATE.spend(user.pk)
    except TooOften as error:
        raise Refused(str(error), retry_after=RATE.seconds) from None
    try:
        program = program_for(contest_problem, language, source, file_name)
        return _record(seat, user, contest_problem, program, request_key, now)
    except (OSError, OperationalError) as error:
        log.error("A submission from user %d could not be stored: %s", user.pk, error)
        message = "The site cannot store submissions just now. Please send yours again."
        raise Refused(message, retry_after=5) from error


def _record(
    seat: Seat,
    user: User,
    contest_problem: ContestProblem,
    program: Program,
    request_key: str,
    now: datetime,
) -> Submission:
    contest = seat.contest
    ((name, digest),) = program.files.items()
    key = request_key and hashlib.sha256(request_key.encode()).hexdigest()
    request = {"source": digest, "language": program.language, "request_key": key}
    with transaction.atomic():
        entry = seat.entry or entry_for_submitting(user, contest)
        # Teammates and double clicks take turns here.
        Entry.objects.select_for_update().filter(pk=entry.pk).exists()
        same = entry.submissions.filter(contest_problem=contest_problem, **request)
        if not request_key:
            same = same.filter(created_at__gt=now - DOUBLE_CLICK)
        if repeated := same.last():
            return repeated
        competing = entry.competes_at(now)
        if competing:
            _check_pace(entry, contest_problem, now)
        submission = entry.submissions.create(
            contest_problem=contest_problem, author=user, created_at=now, file_name=name, **request
        )
        live_round = competing and not contest.is_practice and not contest.has_ended
        submission.judging = submission.judgings.create(
            priority=Priority.CONTEST if live_round else Priority.INTERACTIVE
        )
        submission.save(update_fields=["judging"])
        if entry.kind == Entry.Kind.VIRTUAL:
            FinalRound.objects.filter(contest_problem=contest_problem).update(settled=False)
        results_changed.send(Submission, submission_ids=[submission.pk])
        wake_coordinator()
    log.info("%s: received from user %d, in %s", submission, user.pk, program.language)
    return submission


def allowed_languages(contest_problem: ContestProblem) -> dict[str, OfferedLanguage]:
    """By id: those that a worker offers, and that both the contest and the problem allow."""
    offered = offered_languages()
    return {name: offered[name] for name in offered if _is_allowed(contest_problem, name)}


def program_for(
    contest_problem: ContestProblem, language: str, source: bytes, file_name: str = ""
) -> Program:
    """Check and store a source. Raises `Refused`."""
    language = _canonical(language)
    allowed = allowed_languages(contest_problem)
    if language not in allowed and language in registry.languages():
        await_language(language)
        allowed = allowed_languages(contest_problem)
    if language not in allowed:
        if not allowed:
            message = "No worker has a language that this problem allows. Please try again shortly."
            raise Refused(message, "language", retry_after=5)
        choices = ", ".join(allowed)
        raise Refused(
            f"“{language[:40]}” is not a language here. Use one of: {choices}.", "language"
        )
    manifest = _manifest(contest_problem)
    try:
        source = clean_source(source, manifest.limits.code_bytes)
    except SourceError as error:
        raise Refused(str(error), "source") from None
    # Only the worker may know a language that was added on its machine.
    name = f"main{''.join(allowed[language].extensions[:1])}"
    if language in registry.languages():
        name = submitted_name(manifest, language, source, file_name)
    return Program({name: site_store().put(source)}, language)


def _manifest(contest_problem: ContestProblem) -> Problem:
    revision = contest_problem.problem.current
    assert revision is not None
    return revision.manifest


def _canonical(language: str) -> str:
    declared = registry.languages().values()
    return next((known.id for known in declared if language in known.aliases), language)


def _is_allowed(contest_problem: ContestProblem, language: str) -> bool:
    lists = (contest_problem.contest.languages, _manifest(contest_problem).languages)
    return all(language in map(_canonical, names) for names in lists if names)


def _check_pace(entry: Entry, contest_problem: ContestProblem, now: datetime) -> None:
    tries = entry.submissions.filter(contest_problem=contest_problem)
    tries = tries.exclude(judging__verdict__in=FREE_VERDICTS)
    cap, wait = contest_problem.submission_cap, contest_problem.wait
    if cap is not None and tries.count() >= cap:
        raise Refused(f"You have used all the submissions that this problem allows ({cap}).")
    if wait and (last := tries.last()) and (left := last.created_at + wait - now) > timedelta():
        seconds = math.ceil(left.total_seconds())
        clock = timedelta(seconds=seconds)
        raise Refused(f"You can submit to this problem again in {clock}.", retry_after=seconds)
