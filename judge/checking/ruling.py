"""What a validator decided about one output."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from judge.checking.numbers import parse_number
from judge.results import Verdict

MESSAGE_BYTES = 4096
# Scores become exact fractions, whose size grows with the exponent.
MAX_EXPONENT = 400

# How partial credit counts on a test: not at all, as a share of its worth, or as points.
Credit = Literal["none", "share", "points"]


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: Verdict
    judge_message: str = ""
    team_message: str = ""
    score: Decimal | None = None
    score_multiplier: Decimal | None = None
    # The input of the next pass, if the validator asks for one.
    next_input: bytes | None = None


def parse_score(text: bytes) -> Decimal | None:
    score = parse_number(text.strip())
    return score if score is not None and abs(score.adjusted()) <= MAX_EXPONENT else None


def as_message(content: bytes | None) -> str:
    """For display only. Databases refuse the zero character."""
    return (content or b"")[:MESSAGE_BYTES].decode(errors="replace").replace("\0", "�").strip()
