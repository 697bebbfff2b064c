"""The textbook method: random chains, then a fixed number of rounds, with no second try."""

import random
import sys
from itertools import pairwise
from math import log, tanh

ROUNDS = 30

Chain = list[list[float]]


def normalised(weights: Chain) -> Chain:
    totals = map(sum, weights)
    return [[w / total for w in row] for row, total in zip(weights, totals, strict=True)]


def cluster(letters: str, strings: list[str], rng: random.Random) -> list[int]:
    symbols = " " + letters
    pairs = [list(pairwise(map(symbols.index, f" {string} "))) for string in strings]
    chains = [normalised([[1 - rng.random() for _ in symbols] for _ in symbols]) for _ in range(2)]
    shares: list[float] = []
    for _ in range(ROUNDS):
        first, second = ([list(map(log, row)) for row in chain] for chain in chains)
        log_odds = [sum(second[x][y] - first[x][y] for x, y in own) for own in pairs]
        shares = [(1 + tanh(odds / 2)) / 2 for odds in log_odds]
        seen = [[[1e-3] * len(symbols) for _ in symbols] for _ in range(2)]
        for own, share in zip(pairs, shares, strict=True):
            for x, y in own:
                seen[0][x][y] += 1 - share
                seen[1][x][y] += share
        chains = list(map(normalised, seen))
    return list(map(round, shares))


if __name__ == "__main__":
    _, _, letters, *strings = sys.stdin.read().split()
    print(*cluster(letters, strings, random.Random(0)), sep="\n")
