"""One pass of a program against the interactor, and which of the two decides the verdict.

The rule does not depend on which process happens to end first:

1. If the interactor rejects or fails on what the program wrote, that stands.
2. Otherwise the program's own failure stands: a limit, a signal or an exit code.
3. Otherwise the interactor decides, having seen the end of the program's output.

So the interactor is never shown an end of input that a crash or a limit caused. It is left to
read what the program wrote, and is stopped when it asks for more.

Two sides that only wait for each other are stopped at once, with the time-out they would get.
"""

import os
import select
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from judge.checking.ruling import Ruling
from judge.grading.recording import JUDGE, PROGRAM, Recording
from judge.grading.validators import Validation
from judge.grading.wire import Wire
from judge.results import Verdict
from judge.sandbox.run import Run

UPDATE_SECONDS = 0.05
# How long the interactor may take over what a failed program left for it.
GRACE_SECONDS = 2.0
GLANCE_SECONDS = 0.005
STALL_SECONDS = 0.25


def interact(
    validation: Validation,
    start_program: Callable[[int, int], Run],
    wall_seconds: float,
    recording: Recording,
) -> tuple[Run, Ruling | None]:
    """The program's run, and the interactor's ruling unless it was stopped without one."""
    transcript = recording.transcript
    with (
        closing(Wire(partial(transcript.add, JUDGE) if transcript else None)) as to_program,
        closing(Wire(partial(transcript.add, PROGRAM) if transcript else None)) as to_judge,
    ):
        patience = wall_seconds + GRACE_SECONDS
        interactor = validation.start_interactor(to_judge.reader, to_program.writer, patience)
        program = start_program(to_program.reader, to_judge.writer)
        session = _Session(validation, recording, interactor, program, to_program, to_judge)
        with _pinned(validation.cells.core if transcript else None):
            ruling = session.play()
    if transcript:
        transcript.end_pass()
    return program, ruling


class _Session:
    def __init__(
        self,
        validation: Validation,
        recording: Recording,
        interactor: Run,
        program: Run,
        to_program: Wire,
        to_judge: Wire,
    ) -> None:
        self.validation = validation
        self.recording = recording
        self.interactor = interactor
        self.program = program
        self.to_program = to_program
        self.to_judge = to_judge
        self.next_update = 0.0

    def play(self) -> Ruling | None:
        ended = self._first_to_end()
        if ended is None:
            # It must be stopped before the wires close, or it would see its input end.
            self.program.kill()
            self.program.wait()
            self.interactor.kill()
            return None
        if ended is self.program:
            self.to_program.abandon()
            if self.program.wait().succeeded:
                self.to_judge.end()
                self._wait_for(self.interactor)
                return self.validation.read_interactor(self.interactor)
            return self._hear_out()

        ruling = self.validation.read_interactor(self.interactor)
        if ruling.verdict == Verdict.AC:
            self.to_judge.abandon()
            self.to_program.end()
            self._wait_for(self.program)
        else:
            self.program.kill()
        return ruling

    def _first_to_end(self) -> Run | None:
        """None once neither side has moved between two looks, and nothing is on its way."""
        marks: tuple[int | None, ...] = ()
        while not (ended := self._wait_for(self.interactor, self.program, seconds=STALL_SECONDS)):
            earlier, marks = marks, (self.program.stalled_at(), self.interactor.stalled_at())
            silent = self.to_judge.is_empty() and self.to_program.is_empty()
            if silent and marks == earlier and None not in marks:
                break
        return ended

    def _hear_out(self) -> Ruling | None:
        deadline = time.monotonic() + GRACE_SECONDS
        while not self._wait_for(self.interactor, seconds=GLANCE_SECONDS):
            asks_for_more = self.to_judge.is_empty() and self.interactor.is_waiting_for_input()
            if asks_for_more or time.monotonic() > deadline:
                self.interactor.kill()
                if not self.interactor.wait().killed:
                    break
                if not asks_for_more and self._interactor_was_stuck():
                    return Ruling(Verdict.JE, "The interactor kept computing and never replied.")
                return None
        return self.validation.read_interactor(self.interactor)

    def _interactor_was_stuck(self) -> bool:
        program = self.program.wait()
        busy = self.interactor.wait().cpu_seconds > program.wall_seconds / 10
        return program.waiting_for_input and busy and not self.to_program.discarded

    def _wait_for(self, *runs: Run, seconds: float | None = None) -> Run | None:
        """Keeps the wires and the watcher served until a run ends, or the time is up."""
        deadline = None if seconds is None else time.monotonic() + seconds
        descriptors = [(run.fileno(), run) for run in runs]
        while True:
            poll = select.poll()
            for descriptor, _ in descriptors:
                poll.register(descriptor, select.POLLIN)
            wires = {d: w for w in (self.to_program, self.to_judge) for d in w.register(poll)}
            ready = dict(poll.poll(1000 * min(seconds or UPDATE_SECONDS, UPDATE_SECONDS)))
            for descriptor in ready.keys() & wires.keys():
                wires[descriptor].pump()
            now = time.monotonic()
            if self.recording.watch and now >= self.next_update:
                self.next_update = now + UPDATE_SECONDS
                self.recording.update(self.validation.feedback)
            ended = next((run for descriptor, run in descriptors if descriptor in ready), None)
            if ended or (deadline and now > deadline):
                return ended


@contextmanager
def _pinned(core: int | None) -> Iterator[None]:
    """A relay on the programs' own core is several times quicker than one woken on another."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, allowed if core is None else {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
