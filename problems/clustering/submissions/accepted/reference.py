"""Expectation maximisation from many random starts, all advanced by the same matrix products.

Symbol 0 stands both before a string and after it, so a chain's first letters, transitions and
stops are one K × K matrix, and a string matters only through how often it has each pair.
"""

import sys

import numpy as np
from numpy.typing import NDArray

STARTS = 16
MAX_ROUNDS = 60
# Added to every count, so that a pair which a chain has not yet seen is not impossible for it.
SMOOTHING = 0.1

Reals = NDArray[np.float32]
Labels = NDArray[np.bool_]


def pair_counts(letters: str, strings: list[str]) -> Reals:
    """At [i, x, y], how often y follows x in string i."""
    size = len(letters) + 1
    codes = bytes.maketrans(f" {letters}".encode(), bytes(range(size)))
    symbols = np.frombuffer(f" {' '.join(strings)} ".encode().translate(codes), np.uint8)
    owners = np.cumsum(symbols[:-1] == 0) - 1
    cells = (owners * size + symbols[:-1]) * size + symbols[1:]
    counts = np.bincount(cells, minlength=len(strings) * size * size)
    return counts.astype(np.float32).reshape(-1, size, size)


def fit_chains(counts: Reals, shares: Reals) -> tuple[Reals, Reals]:
    """Expected pair counts and log transition matrices, both indexed [chain, start, x, y].

    `shares[start, i]` is the part of string i that belongs to chain 1; the rest is chain 0's.
    """
    second = np.tensordot(np.vstack((shares, np.ones_like(shares[0]))), counts, 1)
    seen = np.stack((second[-1] - second[:-1], second[:-1])).clip(0)
    smoothed = seen + SMOOTHING
    return seen, np.log(smoothed / smoothed.sum(axis=-1, keepdims=True))


def reassign(counts: Reals, log_chains: Reals) -> Reals:
    """Each string's probability of coming from chain 1, if both are equally likely beforehand."""
    evidence = (log_chains[1] - log_chains[0]).reshape(-1, counts[0].size)
    log_odds = evidence @ counts.reshape(len(counts), -1).T
    shares: Reals = (1 + np.tanh(log_odds / 2)) / 2
    return shares


def cluster(counts: Reals, rng: np.random.Generator) -> Labels:
    shares = rng.random((STARTS, len(counts)), dtype=np.float32)
    # Half of the starts give each chain a few strings of its own, which breaks the symmetry fast.
    few = rng.random(shares.shape) < 10 / len(counts)
    shares[::2] = few[::2]
    for _ in range(MAX_ROUNDS):
        previous, shares = shares, reassign(counts, fit_chains(counts, shares)[1])
        if np.abs(shares - previous).max() < 1e-3:
            break
    # Starts are compared by the likelihood of their hard labels. The mixture's own likelihood
    # cannot tell two chains from one when they share no letter.
    labels = shares > 0.5
    seen, log_chains = fit_chains(counts, labels.astype(np.float32))
    best: Labels = labels[np.argmax((seen * log_chains).sum(axis=(0, 2, 3), dtype=np.float64))]
    return best


def parse(text: str) -> tuple[str, list[str]]:
    _, _, letters, *strings = text.split()
    return letters, strings


if __name__ == "__main__":
    labels = cluster(pair_counts(*parse(sys.stdin.read())), np.random.default_rng(0))
    print("\n".join(np.where(labels, "1", "0")))
