"""Checkers and interactors written with testlib: an exit code, and a line on standard error."""

import re
from decimal import Decimal

from judge.checking.ruling import MESSAGE_BYTES, Credit, Ruling, as_message, parse_score
from judge.results import Verdict
from judge.sandbox.run import Run

# The file in which an interactor leaves its report for the checker.
REPORT = "interactor.out"
# Wrong answer, presentation error, trailing junk, early end of file.
REJECTIONS = (1, 2, 4, 8)
# The exit code for `_pc(n)` collides with the others, so only the message tells it apart.
PARTIAL = re.compile(rb"^(?:points |partially correct \()([^\s)]+)", re.MULTILINE)


def read_ruling(run: Run, points_scale: Decimal, credit: Credit) -> Ruling:
    """`run` has exited by itself."""
    said = run.stderr.read(MESSAGE_BYTES)
    message, code = as_message(said), run.wait().exit_code
    partial = PARTIAL.search(said)
    # A rejection may quote the participant's output, which must not pass for points.
    if partial and (code == 7 or partial.start() == 0):
        return _partial(parse_score(partial[1]), points_scale, credit, message)
    if code == 0:
        return Ruling(Verdict.AC, message)
    if code in REJECTIONS and not said.startswith(b"Traceback (most recent call last)"):
        return Ruling(Verdict.WA, message)
    return Ruling(Verdict.JE, f"The checker failed with exit code {code}.\n{message}")


def _partial(points: Decimal | None, scale: Decimal, credit: Credit, message: str) -> Ruling:
    if points is None or points < 0 or (credit != "points" and points > scale):
        return Ruling(Verdict.JE, f"The checker's points are not between 0 and {scale}.\n{message}")
    if credit == "points":
        return Ruling(Verdict.AC, message, score=points)
    if points == scale:
        return Ruling(Verdict.AC, message)
    if points == 0 or credit == "none":
        return Ruling(Verdict.WA, message)
    return Ruling(Verdict.AC, message, score_multiplier=points / scale)
