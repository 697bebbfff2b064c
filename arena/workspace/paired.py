"""Whether one submission is better than another, test by test."""

from dataclasses import dataclass

import numpy as np

RESAMPLES = 10_000
# With fewer tests than this, a resampled interval would claim more than it knows.
FEWEST_TESTS = 5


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
        return sum(pair.difference for pair in self.pairs) / len(self.pairs)

    @property
    def largest_difference(self) -> float:
        return max((abs(pair.difference) for pair in self.pairs), default=0)

    def interval(self) -> tuple[float, float] | None:
        """The mean difference's 95% percentile interval, by resampling the tests."""
        if len(self.pairs) < FEWEST_TESTS:
            return None
        differences = np.array([pair.difference for pair in self.pairs])
        count = len(differences)
        resamples = max(1000, min(RESAMPLES, 1_000_000 // count))
        means = np.random.default_rng(0).choice(differences, (resamples, count)).mean(axis=1)
        low, high = np.percentile(means, [2.5, 97.5])
        return float(low), float(high)

    def conclusion(self) -> str:
        interval = self.interval()
        if interval is None:
            return "too few tests to tell"
        worst, best = sorted(map(self.gain, interval))
        return "better" if worst > 0 else "worse" if best < 0 else "within noise"
