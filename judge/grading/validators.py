"""Calling a problem's output validators and its interactor, in either protocol."""

import io
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO

from judge.checking import kattis, testlib
from judge.checking.compare import compare
from judge.checking.flags import FlagError, parse_flags
from judge.checking.ruling import Ruling
from judge.grading.cells import Cells, helper_failure, helper_limits
from judge.grading.reuse import credit_of
from judge.problem import Problem, Test, Validator
from judge.results import Verdict
from judge.sandbox.folders import Folder
from judge.sandbox.records import DATA, FEEDBACK, RunLimits
from judge.sandbox.run import Run
from judge.sandbox.streams import Content

INPUT, ANSWER, OUTPUT = f"{DATA}/input", f"{DATA}/answer", f"{DATA}/output"
KATTIS_ARGUMENTS = (INPUT, ANSWER, f"{FEEDBACK}/")


def boot_validators(cells: Cells, problem: Problem) -> None:
    for validator in problem.output_validators:
        cells.boot(validator.program, problem.limits, "validator")
    if problem.interactor:
        cells.boot(problem.interactor.program, problem.limits, "interactor")


class Validation:
    """The validators' side of one test. Its runs and their files last until `runs` is closed."""

    def __init__(self, cells: Cells, problem: Problem, test: Test, runs: ExitStack) -> None:
        self.cells = cells
        self.problem = problem
        self.test = test
        self.runs = runs
        self.limits = helper_limits(problem.limits)
        self.input: Content = cells.store.path(test.input)
        self.answer = cells.store.path(test.answer)
        # Where the latest validator wrote.
        self.feedback: Folder | None = None
        self._carried: Folder | None = None

    def next_pass(self, next_input: bytes) -> None:
        assert self.feedback
        self.feedback.remove([kattis.NEXT_INPUT])
        self.input, self._carried = next_input, self.feedback

    def check(self, output: Content) -> Ruling:
        if not self.problem.output_validators:
            return self._compare(output)
        ruling = Ruling(Verdict.AC)
        for validator in self.problem.output_validators:
            earlier, ruling = ruling, self._read(validator, self._start_checker(validator, output))
            if ruling.verdict != Verdict.AC:
                break
            if ruling.score is None:
                ruling = replace(ruling, score=earlier.score)
        return ruling

    def start_interactor(self, stdin: int | Content, stdout: int | None, patience: float) -> Run:
        """`patience` is how many seconds the other side may take."""
        interactor, limits = self.problem.interactor, self.limits
        assert interactor
        arguments = KATTIS_ARGUMENTS
        if interactor.protocol == "testlib":
            arguments = (INPUT, f"{FEEDBACK}/{testlib.REPORT}", ANSWER)
        wall_seconds = patience + limits.cpu_seconds
        run = self.cells.helper(interactor.program, self.problem.limits, "interactor").start(
            RunLimits(limits.cpu_seconds, wall_seconds, limits.memory_bytes, limits.output_bytes),
            args=arguments + self._flags(interactor),
            stdin=stdin,
            stdout=stdout,
            files={"input": self.input, "answer": self.answer},
            feedback=self._carried,
            ignore_sigpipe=True,
        )
        self.feedback = self.runs.enter_context(run).feedback
        return run

    def read_interactor(self, run: Run) -> Ruling:
        interactor = self.problem.interactor
        assert interactor
        ruling = self._read(interactor, run)
        if ruling.verdict != Verdict.AC or not self.problem.output_validators:
            return ruling
        checked = self.check(run.feedback.read(testlib.REPORT, self.limits.output_bytes) or b"")
        self.feedback = run.feedback
        return checked

    def _start_checker(self, validator: Validator, output: Content) -> Run:
        files: dict[str, Content] = {"input": self.input, "answer": self.answer}
        arguments, stdin = KATTIS_ARGUMENTS, output
        if validator.protocol == "testlib":
            files["output"] = output
            arguments, stdin = (INPUT, OUTPUT, ANSWER), b""
        run = self.cells.helper(validator.program, self.problem.limits, "validator").start(
            self.limits,
            args=arguments + self._flags(validator),
            stdin=stdin,
            files=files,
            feedback=self._carried,
        )
        self.feedback = self.runs.enter_context(run).feedback
        return run

    def _flags(self, validator: Validator) -> tuple[str, ...]:
        # testlib would take a fourth argument for the name of a file to write.
        return self.test.output_validator_args if validator.protocol == "kattis" else ()

    def _read(self, validator: Validator, run: Run) -> Ruling:
        if trouble := helper_failure(run, self.limits, "validator"):
            return Ruling(Verdict.JE, trouble)
        if validator.protocol == "kattis":
            return kattis.read_ruling(run, self.limits.output_bytes)
        return testlib.read_ruling(run, validator.points_scale, credit_of(self.problem, self.test))

    def _compare(self, output: Content) -> Ruling:
        try:
            flags = parse_flags(self.test.output_validator_args)
        except FlagError as error:
            return Ruling(Verdict.JE, str(error))
        with _open(output) as got, _open(self.answer) as wanted:
            difference = compare(got, wanted, flags)
        return Ruling(Verdict.WA, difference) if difference else Ruling(Verdict.AC)


def _open(content: Content) -> IO[bytes]:
    if isinstance(content, bytes):
        return io.BytesIO(content)
    return content.open("rb") if isinstance(content, Path) else content.open()
