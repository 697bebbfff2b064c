"""Which lines of two programs correspond."""

from collections import defaultdict
from typing import NamedTuple

from arena.similarity.fingerprints import RUN, run_hashes
from arena.similarity.tokens import Tokens

# A run that a program repeats more often is tried at only this many places.
MOST_PLACES = 16
# Programs that repeat themselves endlessly match in more ways than could be listed.
MOST_STEPS = 500_000


class Passage(NamedTuple):
    # The first and the last line in each program, counted from 0.
    first: tuple[int, int]
    second: tuple[int, int]


def passages(first: Tokens, second: Tokens) -> list[Passage]:
    """Greedy tiling: the longest common stretches, in any order, with no token used twice."""
    used: tuple[set[int], set[int]] = set(), set()
    found = []
    for length, *starts in sorted(_stretches(first, second), reverse=True):
        free = [
            step
            for step in range(length)
            if all(start + step not in taken for start, taken in zip(starts, used, strict=True))
        ]
        # Longer stretches came first, so what they left of this one is in one piece.
        if len(free) >= RUN:
            for start, taken in zip(starts, used, strict=True):
                taken.update(start + step for step in free)
            spans = [
                (int(tokens.lines[start + free[0]]), int(tokens.lines[start + free[-1]]))
                for start, tokens in zip(starts, (first, second), strict=True)
            ]
            found.append(Passage(*spans))
    return sorted(found)


def _stretches(first: Tokens, second: Tokens) -> list[tuple[int, int, int]]:
    """The length of each, and where it starts in the two programs."""
    ours, theirs = run_hashes(first.codes).tolist(), run_hashes(second.codes).tolist()
    places = defaultdict(list)
    for place, run in enumerate(theirs):
        places[run].append(place)
    stretches, steps = [], 0
    # By the distance between the two starts: how far its last stretch reached.
    reached: dict[int, int] = {}
    for start, run in enumerate(ours):
        for place in places[run][:MOST_PLACES]:
            shift, end = place - start, start
            if reached.get(shift, 0) > start:
                continue
            while (
                end < len(ours) and end + shift < len(theirs) and ours[end] == theirs[end + shift]
            ):
                end += 1
            reached[shift] = end
            stretches.append((end - start + RUN - 1, start, place))
            steps += end - start + RUN
            if steps > MOST_STEPS:
                return stretches
    return stretches
