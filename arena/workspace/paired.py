"""Whether one submission is better than another, test by test."""

from dataclasses import dataclass
from functools import cached_property
from math import pi, sqrt, tan
from statistics import fmean, stdev

import numpy as np

CONFIDENCE = 0.95
# With fewer tests than this, equal differences could pass for certainty.
FEWEST_TESTS = 3


@dataclass(frozen=True)
class Pair:
    number: int
    ours: float
    theirs: float

    @property
    def difference(self) -> float:
        return self.ours - self.theirs


@dataclass(frozen=True)
class Comparison:
    pairs: list[Pair]
    lower_is_better: bool

    def gain(self, difference: float) -> float:
        return -difference if self.lower_is_better else difference

    @property
    def wins(self) -> int:
        return sum(self.gain(pair.difference) > 0 for pair in self.pairs)

    @property
    def losses(self) -> int:
        return sum(self.gain(pair.difference) < 0 for pair in self.pairs)

    @property
    def ties(self) -> int:
        return len(self.pairs) - self.wins - self.losses

    @property
    def mean_difference(self) -> float:
        return fmean(pair.difference for pair in self.pairs)

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        """Student's interval for the mean difference. A bootstrap's is too narrow on ten tests."""
        count = len(self.pairs)
        if count < FEWEST_TESTS:
            return None
        error = stdev(pair.difference for pair in self.pairs) / sqrt(count)
        margin = critical_t(count - 1) * error
        return self.mean_difference - margin, self.mean_difference + margin

    @property
    def conclusion(self) -> str:
        if self.interval is None:
            return "too few tests to tell"
        if self.ties == len(self.pairs):
            return "the same on every test"
        worst, best = sorted(map(self.gain, self.interval))
        return "better" if worst > 0 else "worse" if best < 0 else "within noise"


def critical_t(freedom: int) -> float:
    """With t = √freedom · tan(angle), the angle's density is a power of its cosine."""
    edges = np.linspace(0, pi / 2, 20_001)
    mass = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return sqrt(freedom) * tan(np.interp(CONFIDENCE * mass[-1], mass, edges[1:]))
