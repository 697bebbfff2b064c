"""The rejection rule and the score. The editorial derives the rule."""

from collections.abc import Iterable
from math import log10

STAKE = 1 / 3
# Evidence of 10^8 arises by chance on at most one test in 10^8, and so on at most one run of
# up to 100 tests in 10^6.
EVIDENCE_LIMIT = 8


def evidence(regrets: Iterable[float], sampler: Iterable[float], tokens: Iterable[int]) -> float:
    """log10 of the winnings from betting, game after game, that the program trails the sampler."""
    games = zip(regrets, sampler, tokens, strict=True)
    return sum(log10(1 + STAKE * (ours - theirs) / n) for ours, theirs, n in games)


def score(regret: float, sampler_regret: float) -> float:
    return 100 * sampler_regret / (sampler_regret + regret) if regret else 100
