"""Turns stored judgings into results."""

from array import array
from functools import cache, lru_cache
from math import isclose

import msgspec

from arena.standings.records import Result
from judge.results import Verdict


class _Group(msgspec.Struct):
    name: str
    score: float | None = None


class _Outcome(msgspec.Struct):
    """The parts of `judge.results.Outcome` that tables read. Floats decode faster than decimals."""

    groups: list[_Group] = []
    test_scores: dict[str, float] = {}
    failed_tests: int = 0


_decode = msgspec.json.Decoder(_Outcome, strict=False).decode


def to_result(
    verdict: str | None, score: float | None, outcome_json: str | None, with_tests: bool
) -> Result | None:
    """None for an unfinished judging, and for a judge error: our fault costs nobody anything."""
    if not verdict or verdict == Verdict.JE:
        return None
    if not outcome_json:
        return _bare(verdict) if score is None else Result(Verdict(verdict), score)
    outcome = _decode(outcome_json)
    tests = outcome.test_scores if with_tests else {}
    return Result(
        Verdict(verdict),
        score,
        outcome.failed_tests,
        _subtasks(outcome, score),
        _shared(tuple(tests)),
        array("d", tests.values()).tobytes(),
    )


def _subtasks(outcome: _Outcome, score: float | None) -> dict[str, float] | None:
    parts = {g.name: g.score or 0 for g in outcome.groups if g.name.rpartition("/")[0] == "secret"}
    adds_up = isclose(sum(parts.values()), score or 0, abs_tol=1e-6)
    return parts if parts and adds_up else None


@cache
def _bare(verdict: str) -> Result:
    return Result(Verdict(verdict))


@lru_cache(maxsize=256)
def _shared(test_ids: tuple[str, ...]) -> tuple[str, ...]:
    """Most results passed the same tests, and need only one copy of the list."""
    return test_ids
