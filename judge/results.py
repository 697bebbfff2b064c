"""What grading finds out."""

from decimal import Decimal
from enum import StrEnum
from typing import Literal

from judge.problem import Record
from judge.store import Hash


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RTE = "RTE"
    CE = "CE"
    JE = "JE"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Verdict.AC: "Accepted",
    Verdict.WA: "Wrong answer",
    Verdict.TLE: "Time limit exceeded",
    Verdict.MLE: "Memory limit exceeded",
    Verdict.OLE: "Output limit exceeded",
    Verdict.RTE: "Run-time error",
    Verdict.CE: "Compile error",
    Verdict.JE: "Judge error",
}


class Compilation(Record, frozen=True, tag=True):
    succeeded: bool
    message: str = ""


class TestResult(Record, frozen=True, tag=True):
    __test__ = False

    test_id: str
    verdict: Verdict
    # As the validator gave them; `Outcome.test_scores` has what the test is worth in its group.
    score: Decimal | None = None
    score_multiplier: Decimal | None = None
    cpu_seconds: float = 0
    wall_seconds: float = 0
    memory_bytes: int = 0
    # Our own words, which reveal nothing of the test: the limit, the signal.
    explanation: str = ""
    team_message: str = ""
    # From here on, for staff and on samples only.
    judge_message: str = ""
    output_preview: bytes = b""
    stderr_preview: bytes = b""
    # By file name. Those named `judgeimage...` are for staff.
    pictures: dict[str, Hash] = {}
    # The whole output, kept only for a detailed run.
    output: Hash | None = None
    transcript: Hash | None = None
    trace: Hash | None = None
    accounting: str = ""


class LiveLines(Record, frozen=True, tag=True):
    """New lines of a running test. A `start` of 0 replaces earlier lines: the test was rerun."""

    test_id: str
    stream: Literal["transcript", "trace"]
    start: int
    lines: tuple[str, ...]


class GroupResult(Record, frozen=True):
    name: str
    # None if the group was not run, because one that it requires had failed.
    verdict: Verdict | None
    score: Decimal | None = None
    max_score: Decimal | None = None


class Outcome(Record, frozen=True):
    """A whole submission's result. Pass/fail problems have no score."""

    verdict: Verdict
    score: Decimal | None = None
    groups: tuple[GroupResult, ...] = ()
    # By test id, for the accepted secret tests that carry a score of their own.
    test_scores: dict[str, Decimal] = {}
    # Secret tests that were rejected or skipped.
    failed_tests: int = 0
    deciding_test_id: str | None = None
    explanation: str = ""
    # For staff: the cause of a judge error.
    judge_message: str = ""
