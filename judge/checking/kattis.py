"""Validators of the ICPC package format: exit code 42 or 43, and files in a feedback folder."""

from judge.checking.ruling import MESSAGE_BYTES, Ruling, as_message, parse_score
from judge.results import Verdict
from judge.sandbox.run import Run

ACCEPTED, REJECTED = 42, 43
NEXT_INPUT = "nextpass.in"


def read_ruling(run: Run, max_input_bytes: int) -> Ruling:
    """`run` has exited by itself."""
    names = run.feedback.names()

    def read(name: str, limit: int = MESSAGE_BYTES) -> bytes | None:
        return run.feedback.read(name, limit) if name in names else None

    code = run.wait().exit_code
    message = as_message(read("judgemessage.txt")) or as_message(run.stderr.tail(MESSAGE_BYTES))
    if code not in (ACCEPTED, REJECTED):
        details = as_message(read("judgeerror.txt") or run.stderr.tail(MESSAGE_BYTES)) or message
        return Ruling(Verdict.JE, f"The validator exited with {code}, not 42 or 43.\n{details}")
    next_input = read(NEXT_INPUT, max_input_bytes)
    if next_input is not None and code == REJECTED:
        return Ruling(Verdict.JE, f"The validator rejected the output but wrote {NEXT_INPUT}.")

    scores = []
    for name in ("score.txt", "score_multiplier.txt"):
        text = read(name)
        scores.append(None if text is None else parse_score(text))
        if text is not None and scores[-1] is None:
            return Ruling(Verdict.JE, f"{name} is not a number: {as_message(text[:50])!r}.")
    return Ruling(
        Verdict.AC if code == ACCEPTED else Verdict.WA,
        message,
        as_message(read("teammessage.txt")),
        score=scores[0],
        score_multiplier=scores[1],
        next_input=next_input,
    )
