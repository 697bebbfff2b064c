"""Breed chains, improving each child by weighted expectation-maximisation.

A chain soon forgets where it started, so a word is expected λ = L·p times, where p is its
probability at one position under the stationary distribution. It occurs at all with probability
Q ≈ 1 − exp(−λ). Given a weight for each word, the best chain is the one whose rows are in
proportion to the weighted use of their moves. `climb` alternates between that step and moving each
weight towards what the word has to gain, which finds a local optimum in some 15 steps. `evolve`
searches among the optima: which words to go for, and how many states each letter gets.

Every array holds a whole population. Axes: c chain, t position, w word, i and j state, a letter.
An optional argument sets the CPU seconds to spend.
"""

import os
import sys
import time
from typing import NamedTuple, Self

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Idle threads spin, and their time is charged.

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

LETTERS = "abcdef"
STATES = 12
LONGEST = 12
TEXT_LENGTH = 10**6

SECONDS = 1.8
BREEDING_SHARE = 0.95  # of the time; the rest goes on rounding
CHILDREN, PROMISING = 64, 16
FIRST_POOL, LAST_POOL = 64, 8
MAIN_WORDS = 14

# A climb maximises Σ P·Q^g, with these values of g in turn. A small g keeps unlikely words in play.
EXPLORE = np.linspace(0.65, 1.2, 14).clip(max=1).tolist()
TRIAL_STEPS = 6  # By then, most children are plainly worse than their parents.
SETTLE = [1.0] * 40
DAMPING = 0.08
LEAST_MOVE = 1e-4  # A move of probability 0 could never grow again.
TINY = 1e-20

# The chances of each mutation: for a chain, a letter, a word and a word.
RELABEL, SCRAMBLE, ADOPT, ABANDON = 0.75, 0.08, 0.15, 0.03
FRESH_WEIGHT = 0.15  # of a word's points; about what a word that is being printed settles at

ROUNDINGS = 64

rng = np.random.default_rng(47)


class Clock:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.started = time.monotonic()

    def spent(self) -> float:
        """The share of the budget used. On a busy machine the wall clock may run out first."""
        return max(time.process_time(), (time.monotonic() - self.started) / 2) / self.seconds


class Words(NamedTuple):
    points: Floats  # [w], falling
    spelling: Floats  # [t, w, a]; past a word's end, every letter fits

    @classmethod
    def of(cls, points: dict[str, int]) -> Self:
        words = sorted(points, key=lambda word: -points[word])
        spelling = [
            [[t >= len(word) or word[t] == letter for letter in LETTERS] for word in words]
            for t in range(LONGEST)
        ]
        return cls(np.array([points[word] for word in words], "f"), np.array(spelling, "f"))

    def fits(self, letters: Integers) -> Floats:
        """[t, c, w, i]: 1 where the state prints the letter that the word needs."""
        prints = letters[:, None, :] == np.arange(len(LETTERS))[:, None]
        return self.spelling[:, None] @ prints.astype("f")


class Chains(NamedTuple):
    letters: Integers  # [c, i]
    moves: Floats  # [c, i, j]
    weights: Floats  # [c, w]

    def take(self, chosen: Integers) -> "Chains":
        return Chains(self.letters[chosen], self.moves[chosen], self.weights[chosen])


class Forecast:
    """How often each chain prints each word: the forward half of forward-backward."""

    def __init__(self, moves: Floats, fits: Floats) -> None:
        self.moves, self.fits = moves, fits
        # Good chains mix so fast that 32 steps give the visits to each state in the long run.
        self.powers = [moves]
        for _ in range(5):
            self.powers.append(self.powers[-1] @ self.powers[-1])
        self.visits = np.full(STATES, TEXT_LENGTH / STATES, "f") @ self.powers.pop()

        # [t, c, w, i]: how often the word's letters up to t are printed, ending in the state.
        self.prefixes = np.empty((LONGEST, len(moves), *fits.shape[2:]), "f")
        np.multiply(fits[0], self.visits[:, None], out=self.prefixes[0])
        for t in range(1, LONGEST):
            np.matmul(self.prefixes[t - 1], moves, out=self.prefixes[t])
            self.prefixes[t] *= fits[t]
        self.expected = row_sums(self.prefixes[-1]) + TINY
        self.chances = -np.expm1(-self.expected)

    def gradient(self, weights: Floats) -> Floats:
        """[c, i, j]: the derivative of Σ weight · log λ by each move's probability."""
        backwards = self.moves.mT.copy()
        suffixes = np.empty_like(self.prefixes)
        np.multiply(self.fits[-1], (weights / self.expected)[..., None], out=suffixes[-1])
        for t in reversed(range(LONGEST - 1)):
            np.matmul(suffixes[t + 1], backwards, out=suffixes[t])
            suffixes[t] *= self.fits[t]
        within_words = (self.prefixes[:-1].mT @ suffixes[1:]).sum(axis=0)

        # A move also changes where words can start, on the next step and on all that follow.
        worth = suffixes[0].mT @ np.ones((weights.shape[1], 1), "f")
        for power in self.powers:
            worth += power @ worth
        return within_words + self.visits[..., None] * (worth.mT - self.moves @ worth)


def row_sums(array: Floats) -> Floats:
    """Several times faster than `sum` on so short an axis."""
    return (array.reshape(-1, STATES) @ np.ones(STATES, "f")).reshape(array.shape[:-1])


def normalised(moves: Floats) -> Floats:
    return moves / row_sums(moves)[..., None]


def uniform(*shape: int) -> Floats:
    return rng.random(shape, np.float32)


def climb(words: Words, chains: Chains, exponents: list[float]) -> tuple[Chains, Floats]:
    """Return better chains with the same letters, and their chances of printing each word."""
    letters, moves, weights = chains
    fits = words.fits(letters)
    for exponent in exponents:
        forecast = Forecast(moves, fits)
        # The derivative of P·Q^g by log λ. Weights that jumped straight to it would oscillate.
        expected = np.minimum(forecast.expected, 30)
        gain = words.points * forecast.chances**exponent * expected / np.expm1(expected)
        weights = weights * (gain / weights).clip(0.05, 20) ** DAMPING + 1e-3

        # A move's use is its probability times its gradient. No move shrinks over tenfold at once.
        gradient = forecast.gradient(weights)
        growth = gradient / (row_sums(moves * gradient)[..., None] + TINY)
        moves = normalised(moves * np.maximum(growth, 0.1) + LEAST_MOVE)
    return Chains(letters, moves, weights), Forecast(moves, fits).chances


def mutate(words: Words, chains: Chains) -> Chains:
    letters, moves, weights = chains
    count = len(letters)

    # Hand a state to another letter, unless it is its letter's last.
    chosen = np.arange(STATES) == rng.integers(STATES, size=(count, 1))
    old = letters[chosen][:, None]
    new = rng.integers(len(LETTERS), size=(count, 1))
    relabel = (uniform(count, 1) < RELABEL) & ((letters == old).sum(axis=1, keepdims=True) > 1)
    letters = np.where(relabel & chosen, new, letters)

    # Forget how those two letters, and perhaps others, divide their work among their states.
    forget = np.take_along_axis(uniform(count, len(LETTERS)) < SCRAMBLE, letters, axis=1)
    forget |= relabel & ((letters == old) | (letters == new))
    noise = uniform(*moves.shape) + 0.01
    moves = np.where(forget[:, :, None] | forget[:, None, :], noise / 6, moves + noise / 200)

    # Take up some words, and give up others.
    least = words.points * np.where(uniform(*weights.shape) < ADOPT, FRESH_WEIGHT, 0.01).astype("f")
    weights = np.where(uniform(*weights.shape) < ABANDON, 1, np.maximum(weights, least))
    return Chains(letters, normalised(moves), weights)


def ranking(words: Words, letters: Integers, chances: Floats) -> Integers:
    """Best first. Of chains with the same letters and the same main words, only one is listed."""
    order = np.argsort(-chances @ words.points)
    kinds = np.hstack([np.sort(letters), chances[:, :MAIN_WORDS] > 0.4])
    _, firsts = np.unique(kinds[order], axis=0, return_index=True)
    return order[np.sort(firsts)]


def evolve(words: Words, clock: Clock) -> Chains:
    """Return the best few chains. The pool of parents shrinks as time runs out."""
    founders = Chains(
        np.tile(np.arange(STATES) % len(LETTERS), (CHILDREN, 1)),
        normalised(uniform(CHILDREN, STATES, STATES) + 0.1),
        FRESH_WEIGHT * words.points * uniform(CHILDREN, len(words.points)),
    )
    pool, chances = climb(words, founders, EXPLORE)
    while (spent := clock.spent()) < BREEDING_SHARE:
        parents = pool.take(rng.integers(len(chances), size=CHILDREN))
        children, their_chances = climb(words, mutate(words, parents), EXPLORE[:TRIAL_STEPS])
        promising = children.take(ranking(words, children.letters, their_chances)[:PROMISING])
        children, their_chances = climb(words, promising, EXPLORE[TRIAL_STEPS:])
        pool = Chains(*map(np.concatenate, zip(pool, children, strict=True)))
        chances = np.concatenate([chances, their_chances])
        room = round(FIRST_POOL * (LAST_POOL / FIRST_POOL) ** spent)
        survivors = ranking(words, pool.letters, chances)[:room]
        pool, chances = pool.take(survivors), chances[survivors]
    return pool


def connected(tables: Integers) -> NDArray[np.bool_]:
    """Whether each state leads to every other. If not, a forecast counts parts never visited."""
    paths = np.linalg.matrix_power((tables > 0) + np.eye(STATES, dtype="f"), 16)
    return np.asarray(paths.all(axis=(1, 2)))


def roundings(moves: Floats) -> Integers:
    """Random tables of whole percentages near a chain, all of them connected."""
    ring = np.roll(np.eye(STATES, dtype=np.int64), 1, axis=1)
    shares = moves.cumsum(axis=1, dtype=float)
    shares /= shares[:, -1:]
    offsets = rng.random((ROUNDINGS, STATES, 1))
    plain, spare = (
        np.diff((total * shares + offsets).astype(int), prepend=0) for total in (100, 99)
    )
    return np.where(connected(plain)[:, None, None], plain, spare + ring)


def whole_percentages(
    words: Words, letters: Integers, moves: Floats, clock: Clock
) -> tuple[float, Integers]:
    """Round one chain, then shift single points within rows for as long as its score rises."""
    fits = words.fits(letters[None])

    def scores_of(tables: Integers) -> Floats:
        return Forecast(tables.astype("f") / 100, fits).chances @ words.points * connected(tables)

    tables = roundings(moves)
    table = tables[scores_of(tables).argmax()]
    used = (moves > 0.001) | (table > 0)
    while True:
        # A shift from a move to itself changes nothing, so the table competes with its neighbours.
        rows, givers, takers = np.nonzero((table > 0)[:, :, None] & used[:, None, :])
        tables = np.tile(table, (len(rows), 1, 1))
        tables[np.arange(len(rows)), rows, givers] -= 1
        tables[np.arange(len(rows)), rows, takers] += 1
        scores = scores_of(tables)
        best = scores.argmax()
        if scores[best] < scores[givers == takers].max() + 0.1 or clock.spent() > 1:
            return float(scores[best]), tables[best]
        table = tables[best]


def solve(points: dict[str, int], clock: Clock) -> str:
    words = Words.of(points)
    (letters, moves, _), chances = climb(words, evolve(words, clock), SETTLE)

    # Rounding hurts some chains more than others, so try as many as time allows.
    results = []
    for index in ranking(words, letters, chances):
        score, table = whole_percentages(words, letters[index], moves[index], clock)
        results.append((score, letters[index], table))
        if clock.spent() > 1:
            break
    _, labels, table = max(results, key=lambda result: result[0])
    return "\n".join(
        " ".join([LETTERS[label], *map(str, row)]) for label, row in zip(labels, table, strict=True)
    )


def main() -> None:
    clock = Clock(float(sys.argv[1]) if sys.argv[1:] else SECONDS)
    entries = sys.stdin.read().split()[3:]
    print(solve(dict(zip(entries[::2], map(int, entries[1::2]), strict=True)), clock))


if __name__ == "__main__":
    main()
