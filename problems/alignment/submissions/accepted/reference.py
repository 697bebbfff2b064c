"""Forward-backward over pairs of prefixes, entirely in logarithms.

Every history uses each sentence once, so dividing a step's weight by the weight of its sentences
standing alone changes no posterior. The 1-0 and 0-1 steps then weigh 1, and a whole row of the
table is a running sum, which NumPy does in one call.
"""

import math
import sys
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import NDArray

Reals = NDArray[np.float64]
Lengths = NDArray[np.int64]


class Model(NamedTuple):
    """Decimals, because the formulas subtract parameters that may be nearly equal."""

    p_h: Decimal
    p_d: Decimal
    p_i: Decimal
    p_ss: Decimal
    p_st: Decimal
    mu_s: Decimal
    sigma_s: Decimal
    mu_t: Decimal
    sigma_t: Decimal


class Steps(NamedTuple):
    """Log weights of the translating steps, by their first source and first target sentence."""

    one_one: Reals
    two_one: Reals
    one_two: Reals

    def reversed(self) -> "Steps":
        return Steps(*(weights[::-1, ::-1] for weights in self))


def scaled_tail(z: float) -> float:
    """(1 - Φ(z)) · exp(z² / 2), which falls like 1 / z where the tail itself underflows."""
    if z < 20:
        return math.erfc(z / math.sqrt(2)) / 2 * math.exp(z * z / 2)
    fraction = z
    for depth in range(20, 0, -1):
        fraction = z + depth / fraction
    return 1 / (fraction * math.sqrt(2 * math.pi))


# NumPy has no erfc. With u = 8 / (z + 4), which maps z ≥ 0 into (0, 2], scaled_tail(z) / u is so
# smooth that a short polynomial in u - 1 matches it to 12 digits.
TAIL_POLYNOMIAL = chebyshev.cheb2poly(
    chebyshev.chebinterpolate(lambda xs: [scaled_tail(8 / u - 4) / u for u in xs + 1], 16)
)


def log_tail(z: Reals) -> Reals:
    """ln(1 - Φ(z)) for z ≥ 0."""
    u = 8 / (z + 4)
    x, value = u - 1, np.zeros_like(u)
    for coefficient in TAIL_POLYNOMIAL[::-1]:
        value *= x
        value += coefficient
    return np.log(value * u) - z * z / 2


def log_lengths(longest: int, mus: Reals, sigma: float) -> Reals:
    """ln D(L; mu, sigma), with a row for each mu and a column for each L from 1 to `longest`."""
    # ln 0 is -inf; -100 is as good, being over 30 sigmas below every mu.
    edges = np.concatenate(([-100], np.log(np.arange(1, longest + 1))))
    z = (edges - mus[:, None]) / sigma
    tails = log_tail(np.abs(z))
    below, above = tails[:, :-1], tails[:, 1:]
    # An interval on one side of the median is the difference of two tails, however small.
    with np.errstate(divide="ignore"):
        result: Reals = np.maximum(below, above) + np.log(-np.expm1(-np.abs(below - above)))
    # The interval around the median is what the two tails leave.
    middle = np.nonzero((z[:, :-1] < 0) & (z[:, 1:] > 0))
    result[middle] = np.log1p(-np.exp(below[middle]) - np.exp(above[middle]))
    return result


def log_sum(terms: Reals) -> Reals:
    """ln Σ exp over the first axis. Negligible terms are clipped, as underflow is slow."""
    top = terms.max(axis=0)
    total: Reals = top + np.log(np.exp(np.maximum(terms - top, -50)).sum(axis=0))
    return total


class Text:
    """The sentences of one language, and the wholes that neighbours may have split from."""

    def __init__(self, lengths: Lengths, mu: Decimal, sigma: Decimal, p_alone: Decimal) -> None:
        self.lengths = lengths
        self.wholes = lengths[:-1] + lengths[1:] - 1
        self.longest = int(self.wholes.max(initial=lengths.max()))
        self.log_p = log_lengths(self.longest, np.array([float(mu)]), float(sigma))[0]
        self.log_alone = math.log(p_alone)
        # ln(Split / the weight of both parts alone), where the parts' own probabilities cancel.
        splits = [
            log_sum(self.log_p[:whole] + self.log_p[whole - 1 :: -1]) for whole in self.wholes
        ]
        self.log_split = -np.array(splits) - 2 * self.log_alone


def step_weights(model: Model, source_lengths: Lengths, target_lengths: Lengths) -> Steps:
    source = Text(source_lengths, model.mu_s, model.sigma_s, model.p_d)
    target = Text(target_lengths, model.mu_t, model.sigma_t, model.p_i)

    # D(b | a) for each distinct a, a few rows at a time so that the work stays in the cache.
    distinct, rows = np.unique(np.append(source.lengths, source.wholes), return_inverse=True)
    mus = float(model.mu_t - model.mu_s) + np.log(distinct)
    sigma = math.sqrt(model.sigma_t**2 - model.sigma_s**2)
    given = np.empty((len(mus), target.longest))
    for at in range(0, len(mus), 6):
        given[at : at + 6] = log_lengths(target.longest, mus[at : at + 6], sigma)
    single_rows, whole_rows = np.split(rows, [len(source.lengths)])

    one_source = -source.log_alone
    two_sources = (source.log_split + source.log_p[source.wholes - 1])[:, None]
    one_target = -target.log_alone - target.log_p[target.lengths - 1]
    p_tr = 1 - model.p_h - model.p_d - model.p_i
    one_one = given[np.ix_(single_rows, target.lengths - 1)]
    one_one += math.log(p_tr * (1 - model.p_ss - model.p_st)) + one_source + one_target
    two_one = given[np.ix_(whole_rows, target.lengths - 1)]
    two_one += math.log(p_tr * model.p_ss) + two_sources + one_target
    one_two = given[np.ix_(single_rows, target.wholes - 1)]
    one_two += math.log(p_tr * model.p_st) + one_source + target.log_split
    return Steps(one_one, two_one, one_two)


def prefix_weights(steps: Steps) -> Reals:
    """At [i, j], the log weight of all ways to produce i source and j target sentences."""
    sources, targets = steps.one_one.shape
    table = np.zeros((sources + 1, targets + 1))
    arrivals = np.full((4, targets + 1), -np.inf)
    for i in range(sources):
        arrivals[0] = table[i]
        arrivals[1, 1:] = table[i, :-1] + steps.one_one[i]
        arrivals[2, 2:] = table[i, :-2] + steps.one_two[i]
        if i:
            arrivals[3, 1:] = table[i - 1, :-1] + steps.two_one[i - 1]
        table[i + 1] = np.logaddexp.accumulate(log_sum(arrivals))
    return table


def posteriors(steps: Steps) -> Reals:
    """At [j, k], from 0, the probability that those sentences are one unsplit translation."""
    before = prefix_weights(steps)
    after = prefix_weights(steps.reversed())[::-1, ::-1]
    log_posteriors = before[:-1, :-1] + steps.one_one + after[1:, 1:] - before[-1, -1]
    probabilities: Reals = np.exp(log_posteriors.clip(-100, 0))
    return probabilities


def parse(text: str) -> tuple[Steps, int, int]:
    tokens = text.split()
    sources, _, *lengths, j, k = map(int, tokens[9:])
    source, target = np.split(np.array(lengths), [sources])
    return step_weights(Model(*map(Decimal, tokens[:9])), source, target), j - 1, k - 1


if __name__ == "__main__":
    steps, j, k = parse(sys.stdin.read())
    print(f"{posteriors(steps)[j, k]:.12f}")
