"""Unscored runs, and how much of each a viewer may learn."""

from dataclasses import dataclass

from arena.contests.access import Seat
from arena.dispatch.waiting import run_and_wait
from arena.web.rates import Rate
from judge.jobs import trials
from judge.jobs.trials import ProgramJob, Trial, for_trials
from judge.problem import Problem, Program, Test

RUNS = Rate("runs", 30, 60)
BUG_SEARCHES = Rate("bug searches", 6, 60)
WAIT_SECONDS = 90


@dataclass(frozen=True)
class Shown:
    trial: Trial
    with_answer: bool = True


def on_tests(seat: Seat, problem: Problem, program: Program, tests: tuple[Test, ...]) -> Shown:
    return Shown(_run(seat, trials.RunOnTests(for_trials(problem, tests), program)))


def on_seed(seat: Seat, problem: Problem, program: Program, seed: int) -> Shown:
    job = trials.RunOnSeed(for_trials(problem), program, seed)
    return Shown(_run(seat, job), with_answer=seat.may_study)


def on_input(seat: Seat, problem: Problem, program: Program, content: bytes) -> Shown:
    # In a contest, a verdict on a chosen input would turn the reference solver into an oracle.
    check = seat.may_study or (problem.scored and problem.answers != "reference")
    job = trials.RunOnInput(for_trials(problem), program, content, check)
    return Shown(_run(seat, job), with_answer=seat.may_study)


def find_bug(seat: Seat, problem: Problem, program: Program) -> Shown:
    BUG_SEARCHES.spend(seat.user.pk)
    return Shown(_run(seat, trials.FindBug(for_trials(problem), program)))


def can_find_bugs(seat: Seat, problem: Problem) -> bool:
    return seat.may_study and bool(problem.small_inputs)


def _run(seat: Seat, job: ProgramJob) -> Trial:
    RUNS.spend(seat.user.pk)
    return run_and_wait(job, owner=f"user:{seat.user.pk}", timeout=WAIT_SECONDS)
