"""Runs that help a participant and count for nothing. Someone is waiting for each."""

import time
from contextlib import closing

from msgspec.structs import replace

from judge.authoring.generate import public_test
from judge.authoring.inputs import run_on_input
from judge.authoring.shrink import find_failing_input
from judge.grading.showing import ShownRun, show_run
from judge.jobs.base import Context, Job
from judge.problem import Problem, Program, Record, Test
from judge.results import Compilation
from judge.store import Hash

# No further test starts after this, so that a trial cannot hold a worker for long.
TRIAL_SECONDS = 10
# Leaves room to compile, and for the answer to reach the page within ten seconds.
SEARCH_SECONDS = 9


class Trial(Record, frozen=True):
    compilation: Compilation | None = None
    runs: tuple[ShownRun, ...] = ()
    note: str = ""
    # If not, an accepted run is only one that ended well.
    checked: bool = True


class ProgramJob(Job[None, Trial], frozen=True):
    problem: Problem
    program: Program

    def languages(self) -> set[str]:
        return {self.program.language}

    def run_tests(self, context: Context[None], tests: tuple[Test, ...]) -> Trial:
        problem = replace(self.problem, tests=tests)
        events = context.engine.grade(problem, self.program, tests, skip=False, detailed=True)
        by_id = {test.id: test for test in tests}
        compilation, runs = None, []
        deadline = time.monotonic() + TRIAL_SECONDS
        with closing(events):
            for event in events:
                if isinstance(event, Compilation):
                    compilation = event
                    continue
                runs.append(show_run(context.store, by_id[event.test_id], event))
                if time.monotonic() > deadline and len(runs) < len(tests):
                    return Trial(compilation, tuple(runs), "That took long, so the rest were left.")
        return Trial(compilation, tuple(runs))


class RunOnTests(ProgramJob, frozen=True):
    def run(self, context: Context[None]) -> Trial:
        return self.run_tests(context, self.problem.tests)


class RunOnSeed(ProgramJob, frozen=True):
    seed: int

    def run(self, context: Context[None]) -> Trial:
        test = public_test(context.engine, self.problem, self.seed)
        return self.run_tests(context, (replace(test, name=f"Seed {self.seed}"),))


class RunOnInput(ProgramJob, frozen=True):
    input: bytes
    check: bool

    def run(self, context: Context[None]) -> Trial:
        own = run_on_input(context.engine, self.problem, self.program, self.input, check=self.check)
        if own.test is None or own.result is None:
            return Trial(own.compilation, note=own.note)
        run = show_run(context.store, replace(own.test, name="Your input"), own.result)
        return Trial(own.compilation, (run,), own.note, own.checked)


class FindBug(ProgramJob, frozen=True):
    def run(self, context: Context[None]) -> Trial:
        search = find_failing_input(context.engine, self.problem, self.program, SEARCH_SECONDS)
        if search.test is None or search.result is None:
            note = (
                f"No failing input found: your program passed all {search.tried:,} small inputs "
                "that were tried. Its fault may show only on large or unusual ones."
            )
            return Trial(search.compilation, note=note)
        test = replace(search.test, name="Smallest failing input")
        note = f"Found a failing input. It is the smallest of the {search.tried:,} tried."
        return Trial(search.compilation, (show_run(context.store, test, search.result),), note)


class MakePublicInputs(Job[None, tuple[Hash, ...]], frozen=True):
    problem: Problem
    seeds: tuple[int, ...]

    def run(self, context: Context[None]) -> tuple[Hash, ...]:
        problem = replace(self.problem, answers="none")
        return tuple(public_test(context.engine, problem, seed).input for seed in self.seeds)


def for_trials(problem: Problem, tests: tuple[Test, ...] = ()) -> Problem:
    """Without the secret tests and the other files that a trial has no use for."""
    return replace(
        problem,
        tests=tests,
        statements=(),
        editorial=None,
        attachments={},
        validator_checks=(),
        submissions=tuple(each for each in problem.submissions if each.name == problem.reference),
    )
