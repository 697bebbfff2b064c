"""The engine of one worker slot: it grades one program at a time, on one core."""

import re
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Self

from judge.checking.ruling import MESSAGE_BYTES, Ruling, as_message, parse_score
from judge.grading import outcome
from judge.grading.attempt import Detail, judged, run_test
from judge.grading.cells import Cells, HelperError, helper_failure, helper_limits
from judge.grading.groups import Graded, GraderError
from judge.grading.recording import Watcher
from judge.grading.reuse import is_detailed
from judge.grading.sources import with_included_files
from judge.grading.static import inspect_source
from judge.grading.validators import Validation
from judge.problem import Problem, Program, Test
from judge.results import Compilation, Outcome, TestResult, Verdict
from judge.store import Hash, Store

GRADER_REPLY = re.compile(rb"\s*(AC|WA|TLE|MLE|OLE|RTE)\s+(\S+)\s*")


class Engine:
    """Use it from one thread at a time. Only a fault of the sandbox itself is raised."""

    def __init__(
        self,
        store: Store,
        cache_dir: Path | None = None,
        core: int | None = None,
        *,
        low_priority: bool = False,
    ) -> None:
        self.store = store
        self.cells = Cells(store, cache_dir, core, low_priority)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.cells.close()

    def compile(self, problem: Problem, program: Program) -> Compilation:
        return self.cells.submission(with_included_files(problem, program), problem.limits)[0]

    def grade(
        self,
        problem: Problem,
        program: Program,
        tests: Iterable[Test],
        *,
        skip: bool = True,
        detailed: bool = False,
        watch: Watcher | None = None,
    ) -> Generator[Compilation | TestResult, None, None]:
        """The compilation, then each test's result as it ends.

        `skip` leaves out the tests that a failure here makes needless, and stops at a judge error.
        `detailed` treats every test as a sample.
        """
        compilation = self.compile(problem, program)
        yield compilation
        ended_groups = set()
        for test in tests if compilation.succeeded else ():
            if test.group in ended_groups:
                continue
            whole = detailed or is_detailed(test)
            result = self.run(problem, program, test, whole=whole, pictures=whole, watch=watch)
            yield result
            if skip and result.verdict != Verdict.AC:
                if result.verdict == Verdict.JE or outcome.any_failure_decides(problem):
                    return
                if outcome.failure_ends_group(problem, test):
                    ended_groups.add(test.group)

    def run(
        self,
        problem: Problem,
        program: Program,
        test: Test,
        *,
        whole: bool = False,
        pictures: bool = False,
        watch: Watcher | None = None,
    ) -> TestResult:
        """One test of a program that compiles. `whole` keeps the output or the transcript."""
        program = with_included_files(problem, program)
        _, cell = self.cells.submission(program, problem.limits)
        if cell is None:
            return TestResult(test.id, Verdict.CE)
        if test.static:
            return judged(test, inspect_source(self.cells, problem, program, test))
        return run_test(self.cells, cell, problem, test, Detail(whole, pictures, watch))

    def check(self, problem: Problem, test: Test, output: Hash) -> TestResult:
        """Judges a finished output. For an interactor, that is all the lines a program wrote."""
        path = self.store.path(output)
        with ExitStack() as runs:
            validation = Validation(self.cells, problem, test, runs)
            try:
                if problem.interactor is None:
                    return judged(test, validation.check(path))
                interactor = validation.start_interactor(path, None, patience=1)
                return judged(test, validation.read_interactor(interactor))
            except HelperError as error:
                return judged(test, Ruling(Verdict.JE, str(error)))

    def outcome(self, problem: Problem, results: outcome.Results) -> Outcome | None:
        """As `judge.grading.outcome.outcome`, but able to run a custom grader."""
        return outcome.outcome(problem, results, partial(self._run_grader, problem))

    def _run_grader(
        self, problem: Problem, flags: Sequence[str], members: Sequence[Graded]
    ) -> Graded:
        if problem.grader is None:
            raise GraderError("The group asks for a custom grader, but the problem has none.")
        try:
            cell = self.cells.helper(problem.grader, problem.limits, "grader")
        except HelperError as error:
            raise GraderError(str(error)) from error
        # Graders know only the package format's four verdicts.
        codes = {Verdict.MLE: Verdict.RTE, Verdict.OLE: Verdict.WA}
        lines = "".join(f"{codes.get(v, v)} {float(score)!r}\n" for v, score in members)
        limits = helper_limits(problem.limits)
        with cell.run(limits, args=tuple(flags), stdin=lines.encode()) as run:
            if trouble := helper_failure(run, limits, "grader"):
                raise GraderError(trouble)
            printed = run.stdout.read(MESSAGE_BYTES)
            reply = GRADER_REPLY.fullmatch(printed)
            if not run.wait().succeeded or not reply or (score := parse_score(reply[2])) is None:
                said = as_message(printed + run.stderr.tail(MESSAGE_BYTES))
                raise GraderError(f"The grader gave no verdict and score.\n{said}")
        return Verdict(reply[1].decode()), Fraction(score)
