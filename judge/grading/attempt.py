"""One submission on one test: its passes, their verdict, and what is kept of the run."""

from contextlib import ExitStack
from dataclasses import dataclass

from msgspec.structs import replace

from judge.checking.ruling import Ruling
from judge.grading.cells import Cells, HelperError
from judge.grading.explanations import failure
from judge.grading.interactive import interact
from judge.grading.pictures import draw
from judge.grading.recording import Recording, Watcher
from judge.grading.validators import Validation
from judge.problem import KIB, Problem, Test
from judge.results import TestResult, Verdict
from judge.sandbox.cell import Cell
from judge.sandbox.records import Limit, Measurement, RunLimits
from judge.sandbox.run import Run
from judge.sandbox.streams import Content

# A program may run this far past its limit, so that a narrow miss can be told and rerun.
NARROW_MISS = 1.1
# A program that ran out of time on the clock while this busy was kept waiting for its core.
STARVED_SHARE = 0.05
STARVED_PATIENCE = 5
PREVIEW_BYTES, DETAILED_PREVIEW_BYTES = KIB, 16 * KIB
JUDGE_ERROR = "The judge failed on this test. That is not the program's fault."


def wall_limit(problem: Problem, time_limit: float) -> float:
    # An interactor takes its time from the same core.
    return 2 * time_limit + (2 if problem.interactor else 1)


@dataclass(frozen=True, slots=True)
class Detail:
    """How much to keep: `whole` adds the output or the transcript to the previews."""

    whole: bool
    pictures: bool
    watch: Watcher | None


def run_test(cells: Cells, cell: Cell, problem: Problem, test: Test, detail: Detail) -> TestResult:
    """A time-out that the machine may have caused gets one more try, and that one counts."""
    first = _Attempt(cells, cell, problem, test, detail, patience=1)
    result = first.run()
    if result.verdict == Verdict.TLE and (patience := first.patience_for_rerun()):
        return _Attempt(cells, cell, problem, test, detail, patience).run()
    return result


def judged(test: Test, ruling: Ruling) -> TestResult:
    return TestResult(
        test.id,
        ruling.verdict,
        ruling.score,
        ruling.score_multiplier,
        explanation=JUDGE_ERROR if ruling.verdict == Verdict.JE else "",
        team_message=ruling.team_message,
        judge_message=ruling.judge_message.strip(),
    )


class _Attempt:
    def __init__(
        self, cells: Cells, cell: Cell, problem: Problem, test: Test, detail: Detail, patience: int
    ) -> None:
        limits = problem.limits
        if limits.time_seconds is None:
            raise ValueError("The problem's time limit has to be inferred before grading.")
        self.store = cells.store
        self.cell = cell
        self.problem = problem
        self.test = test
        self.detail = detail
        self.time_limit = limits.time_seconds
        wall_seconds = patience * wall_limit(problem, self.time_limit)
        self.limits = RunLimits(
            self.time_limit * NARROW_MISS, wall_seconds, limits.memory_bytes, limits.output_bytes
        )
        self.runs = ExitStack()
        self.validation = Validation(cells, problem, test, self.runs)
        self.recording = Recording(test.id, detail.whole, detail.watch)
        self.passes: list[Measurement] = []

    def run(self) -> TestResult:
        with self.runs:
            try:
                return self._run_passes()
            except HelperError as error:
                return judged(self.test, Ruling(Verdict.JE, str(error)))

    def patience_for_rerun(self) -> int:
        """By what factor to extend the limit on the clock, or 0 if the time-out is beyond doubt."""
        last = self.passes[-1]
        if last.limit is None:
            return 0 if last.killed else 1
        busy = STARVED_SHARE * last.wall_seconds < last.cpu_seconds <= self.time_limit
        return STARVED_PATIENCE if last.limit == Limit.WALL and busy else 0

    def _run_passes(self) -> TestResult:
        allowed = self.problem.limits.validation_passes if self.problem.multi_pass else 1
        while True:
            run, ruling = self._run_pass()
            self.passes.append(run.wait())
            result = self._decide(run.wait(), ruling)
            if result.verdict != Verdict.AC or ruling is None or ruling.next_input is None:
                return self._complete(result, run)
            if len(self.passes) >= allowed:
                message = f"The validator asked for another pass; at most {allowed} are allowed."
                return self._complete(judged(self.test, Ruling(Verdict.JE, message)), run)
            self.validation.next_pass(ruling.next_input)
            if self.recording.transcript:
                self.recording.transcript.next_pass()

    def _run_pass(self) -> tuple[Run, Ruling | None]:
        if self.problem.interactor:
            return interact(self.validation, self._start, self.limits.wall_seconds, self.recording)
        run = self._start(self.validation.input, None)
        return run, None if self._failure(run.wait()) else self.validation.check(run.stdout)

    def _start(self, stdin: Content | int, stdout: int | None) -> Run:
        files = {name: self.store.path(digest) for name, digest in self.test.files.items()}
        run = self.cell.start(
            self.limits, args=self.test.args, stdin=stdin, stdout=stdout, working_files=files
        )
        return self.runs.enter_context(run)

    def _decide(self, measured: Measurement, ruling: Ruling | None) -> TestResult:
        """A failed program keeps nothing of the ruling, not even its score."""
        failed = self._failure(measured)
        if ruling and (ruling.verdict != Verdict.AC or not failed):
            return judged(self.test, ruling)
        assert failed
        return failed

    def _failure(self, measured: Measurement) -> TestResult | None:
        if found := failure(measured, self.limits, self.time_limit):
            return TestResult(self.test.id, found[0], explanation=found[1])
        if measured.exit_code == 0:
            return None
        # The code itself could carry a byte of a secret test.
        return TestResult(
            self.test.id,
            Verdict.RTE,
            explanation="The program ended with an uncaught error or a non-zero exit code.",
            judge_message=f"Exit code {measured.exit_code}.",
        )

    def _complete(self, result: TestResult, run: Run) -> TestResult:
        self.recording.update(self.validation.feedback)
        result = replace(
            result,
            cpu_seconds=max(each.cpu_seconds for each in self.passes),
            wall_seconds=max(each.wall_seconds for each in self.passes),
            memory_bytes=max(each.memory_bytes for each in self.passes),
            accounting=self.passes[-1].accounting,
            trace=self._keep(self.recording.trace),
        )
        captured = self.problem.interactor is None
        if self.detail.whole or result.verdict != Verdict.AC:
            size = DETAILED_PREVIEW_BYTES if self.detail.whole else PREVIEW_BYTES
            output = run.stdout.read(size) if captured else b""
            result = replace(result, output_preview=output, stderr_preview=run.stderr.tail(size))
        if self.detail.whole and captured:
            with run.stdout.open() as stream:
                result = replace(result, output=self.store.put_stream(stream))
        elif self.recording.transcript:
            result = replace(result, transcript=self._keep(self.recording.transcript.text))
        if self.detail.pictures and result.verdict in (Verdict.AC, Verdict.WA):
            result = replace(
                result, pictures=draw(self.validation, run.stdout if captured else b"")
            )
        return result

    def _keep(self, content: bytearray) -> str | None:
        return self.store.put(bytes(content)) if content else None
