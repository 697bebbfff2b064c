"""Usage: mixture SEED SIZE KIND LETTERS LENGTH. SIZE strings have LENGTH letters on average.

Chains are drawn, ever less alike, until their true parameters classify 95% of the strings and the
reference solver finds 90%. The hidden labels are the answer.
"""

import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from reference import Labels, cluster, pair_counts

# Indexed [chain, x, y]. Symbol 0 is the start as x and the stop as y.
Chains = NDArray[np.float64]

MAX_LETTERS = 100_000


def with_stops(first: Chains, moves: Chains, stops: Chains) -> Chains:
    chains = np.zeros((2, moves.shape[1] + 1, moves.shape[1] + 1))
    chains[:, 0, 1:] = first
    chains[:, 1:, 0] = stops
    chains[:, 1:, 1:] = moves * (1 - stops[..., None])
    return chains


def related(rng: Generator, letters: int, length: int, contrast: float) -> Chains:
    """Both chains are part common and part their own, and each letter has its own stop rate."""
    rows = rng.dirichlet(np.full(letters, 0.5), (3, letters + 1))
    rows = contrast * rows[:2] + (1 - contrast) * rows[2]
    return with_stops(rows[:, 0], rows[:, 1:], rng.uniform(0.7, 1.4, (2, letters)) / length)


def mirrored(rng: Generator, letters: int, length: int, contrast: float) -> Chains:
    """One chain writes the other's strings backwards, so lengths and letter counts tell nothing.

    That holds because the moves are doubly stochastic, the first letter is uniform and the stop
    rate is constant.
    """
    shuffles = [np.eye(letters)[rng.permutation(letters)] for _ in range(1 + letters // 6)]
    moves = contrast * np.mean(shuffles, axis=0) + (1 - contrast) / letters
    uniform = np.ones((2, letters))
    return with_stops(uniform / letters, np.stack((moves, moves.T)), uniform / length)


KINDS: dict[str, Callable[[Generator, int, int, float], Chains]] = {
    "related": related,
    "mirrored": mirrored,
}


def write_strings(rng: Generator, chains: Chains, labels: Labels, letters: str) -> list[str]:
    thresholds = chains.cumsum(axis=-1)[..., :-1]
    strings = [""] * len(labels)
    writing, symbols = np.arange(len(labels)), np.zeros(len(labels), int)
    while len(writing):
        rows = thresholds[labels[writing].astype(int), symbols]
        symbols = (rows <= rng.random((len(writing), 1))).sum(axis=1)
        writing, symbols = writing[symbols > 0], symbols[symbols > 0]
        for index, symbol in zip(writing.tolist(), symbols.tolist(), strict=True):
            strings[index] += letters[symbol - 1]
    return strings


def is_fair(
    rng: Generator, chains: Chains, labels: Labels, letters: str, strings: list[str]
) -> bool:
    if sum(map(len, strings)) > MAX_LETTERS:
        return False
    counts = pair_counts(letters, strings)
    log_chains = np.log(chains.clip(1e-30), dtype=np.float32)
    if np.mean((np.tensordot(counts, log_chains[1] - log_chains[0]) > 0) == labels) < 0.95:
        return False
    return not 0.1 < np.mean(cluster(counts, rng) == labels) < 0.9


def main(seed: str, size: str, kind: str, alphabet: str, length: str) -> None:
    rng = np.random.default_rng(int(seed))
    letters = "".join(sorted(rng.choice(list(ascii_lowercase), int(alphabet), replace=False)))
    labels = rng.permutation(int(size)) < rng.uniform(0.36, 0.64) * int(size)
    for attempt in count():
        chains = KINDS[kind](rng, len(letters), int(length), min(0.99, 0.6 + 0.08 * attempt))
        strings = write_strings(rng, chains, labels, letters)
        if is_fair(rng, chains, labels, letters, strings):
            break
    print(size, len(letters) + 1)
    print(letters, *strings, sep="\n")
    Path("testcase.ans").write_text("".join(np.where(labels, "1\n", "0\n")))


if __name__ == "__main__":
    main(*sys.argv[1:])
