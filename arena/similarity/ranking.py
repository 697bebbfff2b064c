"""The most alike among one problem's programs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arena.similarity.fingerprints import NOTHING
from arena.similarity.tokens import Codes

# Fewer are a line or two, which anyone might write.
LEAST_SHARED = 8
# Added to a program's size, so that a short match does not outrank a long, nearly whole one.
DOUBT = 10
# A fingerprint is an idiom when both more than this many authors use it, and this share of them.
IDIOM_AUTHORS = 10
IDIOM_SHARE = 1 / 3


class Document(NamedTuple):
    author: int
    # Sorted and distinct.
    fingerprints: Codes


class Match(NamedTuple):
    """Two documents, by position, with the earlier first."""

    first: int
    second: int
    shared: int
    # Their numbers of fingerprints, idioms apart.
    first_size: int
    second_size: int

    @property
    def strength(self) -> float:
        """Measured on the smaller, so that padding a copy does not hide it."""
        return self.shared / (min(self.first_size, self.second_size) + DOUBT)


def idioms(documents: Sequence[Document]) -> Codes:
    """Counted in each author's last program. Copies count once, or a wide leak would be one."""
    last = {document.author: document.fingerprints for document in documents}
    distinct = {each.tobytes(): each for each in last.values()}
    values, counts = np.unique(np.concatenate([NOTHING, *distinct.values()]), return_counts=True)
    return values[counts > max(IDIOM_AUTHORS, IDIOM_SHARE * len(distinct))]


def best_matches(documents: Sequence[Document], most: int) -> list[Match]:
    """The strongest for each pair of authors, strongest first."""
    common = idioms(documents)
    telling = [np.setdiff1d(each.fingerprints, common, assume_unique=True) for each in documents]
    sizes = np.array([len(each) for each in telling], np.int64)
    authors = np.array([each.author for each in documents], np.int64)
    everything = np.concatenate([NOTHING, *telling])
    order = np.argsort(everything, kind="stable")
    values, holders = everything[order], np.repeat(np.arange(len(documents)), sizes)[order]

    best: dict[frozenset[int], Match] = {}
    weakest = 0.0
    for second, own in enumerate(telling):
        spans = zip(values.searchsorted(own), values.searchsorted(own, "right"), strict=True)
        met = np.concatenate([holders[:0], *(holders[start:end] for start, end in spans)])
        shared = np.bincount(met, minlength=second)[:second]
        strength = shared / (np.minimum(sizes[:second], len(own)) + DOUBT)
        wanted = (shared >= LEAST_SHARED) & (authors[:second] != authors[second])
        for first in np.flatnonzero(wanted & (strength >= weakest)).tolist():
            match = Match(first, second, int(shared[first]), int(sizes[first]), len(own))
            pair = frozenset((documents[first].author, documents[second].author))
            best[pair] = min(best.get(pair, match), match, key=place)
        if len(best) > 2 * most:
            best = dict(sorted(best.items(), key=lambda item: place(item[1]))[:most])
            weakest = min(match.strength for match in best.values())
    return sorted(best.values(), key=place)[:most]


def place(match: Match) -> tuple[float, int, int]:
    return -match.strength, match.first, match.second
