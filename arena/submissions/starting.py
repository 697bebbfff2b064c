"""Takes waiting judgings into the queue, once their problem's tests exist and there is room."""

import logging

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q

from arena.catalog import final_tests, preparing
from arena.catalog.models import Revision
from arena.catalog.revisions import Refused
from arena.dispatch.handlers import path_of
from arena.dispatch.models import Priority, QueuedJob, Worker
from arena.dispatch.wakeups import wake_coordinator
from arena.submissions import live
from arena.submissions.finals import final_set_of
from arena.submissions.finishing import finish_with_error
from arena.submissions.grading import ShardHandler, advance
from arena.submissions.models import Judging, Phase
from arena.submissions.reuse import adopt_known_results

log = logging.getLogger(__name__)

# Keeps each of the coordinator's transactions short.
MOST_AT_ONCE = 10
# Rejudges wait in the judgings' table rather than the queue, where each shard is a large row.
BACKGROUND_JOBS = 200
PLACE = "submission__contest_problem__contest"


def start_waiting(**_: object) -> None:
    waiting = Judging.objects.filter(state=Judging.State.WAITING).order_by("priority", "id")
    started = 0
    while first := waiting.values_list("pk", flat=True).first():
        if started == MOST_AT_ONCE:
            wake_coordinator()
            return
        judging = Judging.objects.for_grading().select_related(PLACE).get(pk=first)
        if held_back := _no_room(judging) or _start_or_fail(judging):
            waiting = waiting.exclude(held_back)
        else:
            started += 1


def _no_room(judging: Judging) -> Q | None:
    """The judgings that must wait for the same reason as this one, if it must."""
    if judging.priority < Priority.BULK:
        return None
    queued = QueuedJob.objects.filter(priority=judging.priority, worker=None)
    if queued.filter(handler=path_of(ShardHandler)).count() >= BACKGROUND_JOBS:
        return Q(priority__gte=judging.priority)
    # Jobs that nobody can take would use up the room.
    submission = judging.submission
    speed = submission.contest_problem.contest.worker_calibration_seconds or 0
    if not any(worker.can_take(submission.language, speed) for worker in Worker.objects.live()):
        contest = submission.contest_problem.contest_id
        return Q(
            priority__gte=Priority.BULK,
            submission__language=submission.language,
            submission__contest_problem__contest=contest,
        )
    return None


def _start_or_fail(judging: Judging) -> Q | None:
    try:
        with transaction.atomic():
            revision = _revision_for(judging)
            if revision is None:
                place = judging.submission.contest_problem_id
                alike = Q(phase=judging.phase, rejudge=judging.rejudge_id)
                return alike & Q(submission__contest_problem=place)
            _start(judging, revision)
    except (OperationalError, InterfaceError):
        raise
    except Refused as refusal:
        finish_with_error(judging, str(refusal))
    except Exception as error:
        log.exception("%s: cannot start", judging.submission)
        finish_with_error(judging, f"Grading could not start: {error!r}")
    return None


def _revision_for(judging: Judging) -> Revision | None:
    """None while its tests are being generated."""
    place = judging.submission.contest_problem
    revision = (judging.rejudge and judging.rejudge.candidate) or place.problem.current
    if revision is None:
        raise Refused("The problem has not been published.")
    if not revision.is_ready:
        generation = preparing.generation_of(place.problem)
        if generation and generation.error:
            raise Refused(f"The problem's tests could not be generated: {generation.error}")
        if judging.priority < Priority.BULK:
            preparing.hurry(place.problem, Priority(judging.priority))
        return None
    if judging.phase == Phase.FINAL:
        return final_tests.revision_for(final_set_of(place), revision)
    return revision


def _start(judging: Judging, revision: Revision) -> None:
    judging.revision, judging.state = revision, Judging.State.QUEUED
    judging.test_count = len(judging.manifest.tests)
    adopted = adopt_known_results(judging)
    judging.save(update_fields=["revision", "state", "test_count", "compiler_message"])
    live.publish_state(judging)
    live.publish_tests(judging, adopted)
    advance(judging)
