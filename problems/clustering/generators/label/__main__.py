"""Writes the answer of an input that has no hidden labels, if the strings leave little doubt."""

import sys
from itertools import combinations

import numpy as np
from reference import Labels, Reals, cluster, fit_chains, pair_counts, parse, reassign

RUNS = 4


def agreement(a: Labels, b: Labels) -> float:
    return float(max(np.mean(a == b), np.mean(a != b)))


def taught_by(some: Reals, counts: Reals) -> Labels:
    """All the labels, by the two chains that are found in some of the strings."""
    shares = cluster(some, np.random.default_rng(0))[None].astype(np.float32)
    labels: Labels = reassign(counts, fit_chains(some, shares)[1])[0] > 0.5
    return labels


counts = pair_counts(*parse(sys.stdin.read()))
runs = [cluster(counts, np.random.default_rng(seed)) for seed in range(RUNS)]
least = min(agreement(a, b) for a, b in combinations(runs, 2))
if least < 0.95:
    sys.exit(
        f"Independently seeded runs of the reference solver agree on only {least:.1%} of the "
        "strings, and 95% is needed. Give the true labels as the answer, or use chains that "
        "differ more."
    )
# Runs can agree on the best split of mere noise, but that split does not recur in other strings.
halves = np.array_split(np.random.default_rng(0).permutation(counts), 2)
recurring = agreement(*(taught_by(half, counts) for half in halves))
if recurring < 0.7:
    sys.exit(
        f"The strings show no two chains: those found in each half of them agree on only "
        f"{recurring:.1%} of the labels, and 70% is needed. Give the true labels as the answer, or "
        "use chains that differ more."
    )
larger = max(runs[0].mean(), 1 - runs[0].mean())
if larger > 0.65:
    sys.exit(f"One chain has {larger:.1%} of the strings, and the statement allows at most 65%.")
print("\n".join(np.where(runs[0], "1", "0")))
