"""Winnowing (Schleimer, Wilkerson and Aiken, 2003): the least hash in each window of hashes.

Two programs that share RUN + WINDOW - 1 tokens in a row are sure to share a fingerprint.
"""

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from arena.similarity.tokens import Codes, Tokens

RUN = 12
WINDOW = 4
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
NOTHING: Codes = np.empty(0, np.uint64)


def run_hashes(codes: Codes) -> Codes:
    """Of the RUN tokens from each position."""
    count = max(len(codes) - RUN + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for offset in range(RUN):
        hashes = (hashes + codes[offset : offset + count]) * _MULTIPLIER
        hashes ^= hashes >> np.uint64(29)
    return hashes


def fingerprints(codes: Codes) -> Codes:
    hashes = run_hashes(codes)
    if not len(hashes):
        return NOTHING
    return np.unique(sliding_window_view(hashes, min(WINDOW, len(hashes))).min(axis=1))


def runs_in(programs: Iterable[Tokens]) -> Codes:
    return np.concatenate([NOTHING, *(run_hashes(each.codes) for each in programs)])


def without(tokens: Tokens, runs: Codes) -> Tokens:
    """Drops every token that lies in one of the runs."""
    starts = np.flatnonzero(np.isin(run_hashes(tokens.codes), runs))
    kept = np.ones(len(tokens.codes), bool)
    kept[starts[:, None] + np.arange(RUN)] = False
    return tokens.where(kept)
