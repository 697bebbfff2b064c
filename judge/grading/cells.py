"""The cells that one engine keeps open: the latest submission's, and recently used helpers'."""

from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

import msgspec

from judge.grading.explanations import failure
from judge.languages.builder import Build, Builder
from judge.problem import Limits, Program
from judge.results import Compilation
from judge.sandbox.cell import Cell
from judge.sandbox.records import RunLimits
from judge.sandbox.run import Run
from judge.store import Store

OPEN_HELPERS = 6


class HelperError(Exception):
    """One of the problem's own programs did not compile."""


class Cells:
    def __init__(
        self, store: Store, cache_dir: Path | None, core: int | None, low_priority: bool
    ) -> None:
        self.store = store
        self.core = core
        self._low_priority = low_priority
        self._builder = Builder(store, cache_dir, core)
        self._helpers: OrderedDict[bytes, Cell] = OrderedDict()
        self._submission: tuple[bytes, Compilation, Cell | None] = (b"", Compilation(False), None)

    def submission(self, program: Program, limits: Limits) -> tuple[Compilation, Cell | None]:
        """The cell is None if the program does not compile."""
        key = _key(program, limits.compilation_seconds, limits.compilation_memory_bytes)
        if key != self._submission[0]:
            self._close_submission()
            build = self._build(program, limits)
            cell = self._open(build)
            self._submission = key, Compilation(cell is not None, build.message), cell
        return self._submission[1:]

    def helper(self, program: Program, limits: Limits, role: str) -> Cell:
        key = _key(program, role)
        if key not in self._helpers:
            build = self._build(program, limits)
            cell = self._open(build)
            if cell is None:
                raise HelperError(f"The {role} does not compile.\n{build.message}")
            self._helpers[key] = cell
            if len(self._helpers) > OPEN_HELPERS:
                self._helpers.popitem(last=False)[1].close()
        self._helpers.move_to_end(key)
        return self._helpers[key]

    def boot(self, program: Program, limits: Limits, role: str) -> None:
        """Starts a helper's cell ahead of its use, which is when a compile error is reported."""
        with suppress(HelperError):
            self.helper(program, limits, role)

    def close(self) -> None:
        self._close_submission()
        while self._helpers:
            self._helpers.popitem()[1].close()
        self._builder.close()

    def _build(self, program: Program, limits: Limits) -> Build:
        return self._builder.build(
            program, limits.compilation_seconds, limits.compilation_memory_bytes
        )

    def _open(self, build: Build) -> Cell | None:
        if build.executable is None:
            return None
        return Cell(build.executable, core=self.core, low_priority=self._low_priority)

    def _close_submission(self) -> None:
        cell, self._submission = self._submission[2], (b"", Compilation(False), None)
        if cell:
            cell.close()


def helper_limits(limits: Limits) -> RunLimits:
    seconds = limits.validation_seconds
    return RunLimits(
        seconds, 2 * seconds + 1, limits.validation_memory_bytes, limits.validation_output_bytes
    )


def helper_failure(run: Run, limits: RunLimits, role: str) -> str | None:
    """Why a helper did not get to exit by itself, if it did not."""
    found = failure(run.wait(), limits, limits.cpu_seconds, f"The {role}")
    return found[1] if found else None


def _key(*parts: object) -> bytes:
    return msgspec.msgpack.encode(parts, order="deterministic")
