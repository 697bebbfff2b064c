"""Writes the answer of an input that has no hidden labels, if the strings leave little doubt."""

import sys
from itertools import combinations

import numpy as np
from reference import cluster, pair_counts, parse

RUNS = 4

counts = pair_counts(*parse(sys.stdin.read()))
runs = [cluster(counts, np.random.default_rng(seed)) for seed in range(RUNS)]
agreement = min(max(np.mean(a == b), np.mean(a != b)) for a, b in combinations(runs, 2))
if agreement < 0.95:
    sys.exit(
        f"Independently seeded runs of the reference solver agree on only {agreement:.1%} of the "
        "strings, and 95% is needed. Give the true labels as the answer, or use chains that "
        "differ more."
    )
larger = max(runs[0].mean(), 1 - runs[0].mean())
if larger > 0.65:
    sys.exit(f"One chain has {larger:.1%} of the strings, and the statement allows at most 65%.")
print("\n".join(np.where(runs[0], "1", "0")))
