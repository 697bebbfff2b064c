"""Expectation maximisation in plain Python, restarted for as long as a fixed budget allows."""

import random
import sys
from collections import Counter
from itertools import pairwise
from math import log, tanh

# In letters read, each of which costs about a tenth of a microsecond.
BUDGET = 10_000_000
MAX_STARTS = 30
MAX_ROUNDS = 40

_, _, letters, *strings = sys.stdin.read().split()
size = len(letters) + 1
code = {symbol: index for index, symbol in enumerate(" " + letters)}
pairs = [[code[x] * size + code[y] for x, y in pairwise(f" {string} ")] for string in strings]
totals = Counter(pair for own in pairs for pair in own)


def log_chain(seen: list[float]) -> list[float]:
    rows = [sum(seen[x * size : (x + 1) * size]) + 0.1 * size for x in range(size)]
    return [log((count + 0.1) / rows[pair // size]) for pair, count in enumerate(seen)]


def fit(shares: list[float]) -> tuple[list[float], float]:
    """Each pair's evidence for chain 1, and the log likelihood of the shares."""
    second = [0.0] * size**2
    for own, share in zip(pairs, shares, strict=True):
        for pair in own:
            second[pair] += share
    first = [totals[pair] - count for pair, count in enumerate(second)]
    log_first, log_second = log_chain(first), log_chain(second)
    likelihood = sum(n * p for n, p in zip(first + second, log_first + log_second, strict=True))
    return [b - a for a, b in zip(log_first, log_second, strict=True)], likelihood


rng = random.Random(0)
results = []
spent = 0
while spent < BUDGET and len(results) < MAX_STARTS:
    shares = [float(rng.random() < 10 / len(strings)) for _ in strings]
    for _ in range(MAX_ROUNDS):
        spent += totals.total()
        evidence = fit(shares)[0].__getitem__
        previous, shares = shares, [(1 + tanh(sum(map(evidence, own)) / 2)) / 2 for own in pairs]
        if all(abs(old - new) < 0.01 for old, new in zip(previous, shares, strict=True)):
            break
    labels = [round(share) for share in shares]
    results.append((fit(list(map(float, labels)))[1], labels))
print(*max(results)[1], sep="\n")
