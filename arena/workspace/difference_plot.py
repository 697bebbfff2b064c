"""A comparison as bars, in percentages of the picture. Gains point up."""

from dataclasses import dataclass
from math import ceil

from arena.workspace.paired import Comparison, Pair

MIDDLE, REACH = 46, 42
MOST_LABELS = 15


@dataclass(frozen=True)
class Box:
    left: float
    width: float
    top: float
    height: float


@dataclass(frozen=True)
class Bar:
    pair: Pair
    box: Box
    won: bool
    # Where its number goes, if there is room for one.
    label_at: float | None


@dataclass(frozen=True)
class Plot:
    bars: list[Bar]
    # The gain at the top edge.
    scale: float
    mean: float
    interval: Box | None


def plot(comparison: Comparison) -> Plot:
    pairs, gain = comparison.pairs, comparison.gain
    ends = [gain(end) for end in comparison.interval or ()]
    scale = max(map(abs, [*ends, *(pair.difference for pair in pairs)])) or 1
    slot, label_every = 100 / len(pairs), ceil(len(pairs) / MOST_LABELS)

    def level(value: float) -> float:
        return round(MIDDLE - REACH * value / scale, 3)

    def box(left: float, width: float, one: float, other: float) -> Box:
        top, bottom = sorted([level(one), level(other)])
        return Box(round(left, 3), round(width, 3), top, round(bottom - top, 3))

    bars = [
        Bar(
            pair,
            box((at + 0.15) * slot, 0.7 * slot, 0, gain(pair.difference)),
            gain(pair.difference) > 0,
            None if at % label_every else round((at + 0.5) * slot, 3),
        )
        for at, pair in enumerate(pairs)
    ]
    mean = level(gain(comparison.mean_difference))
    return Plot(bars, scale, mean, box(0, 100, *ends) if ends else None)
