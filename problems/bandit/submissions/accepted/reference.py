"""Play the machine whose optimistic guess is best, with less optimism as the tokens run out.

Learning about a machine pays only if there is time left to use what is learnt. Each machine's
index is therefore its posterior mean plus some standard deviations, and how many depends on one
ratio: the tokens left, over the evidence already held. This approximates the finite-horizon
Gittins index, and takes O(M) a move.
"""

import sys

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Fitted to exact Gittins indices, except for REACH, which is tuned in simulated games.
REACH, GROWTH, PADDING, SKEW = 0.45, 0.56, 2.9, 0.43


def choose(
    wins: Array, plays: Array, left: int, alpha: float | Array, beta: float | Array
) -> NDArray[np.intp]:
    """The machine to play, from 0. Leading axes, if there are any, are separate games."""
    evidence = alpha + beta + plays
    mean = (alpha + wins) / evidence
    # On this scale a Beta posterior is nearly normal, and its width barely depends on its mean.
    centre = np.arcsin(np.sqrt(mean))
    padded = evidence + PADDING
    # What skew remains is towards one half.
    deviation = 0.5 / np.sqrt(padded) + SKEW * (1 - 2 * mean) / padded
    # Zero on the last token, when nothing is left to learn for.
    optimism = np.log1p(REACH * (left - 1) / evidence) ** GROWTH
    return np.argmax(centre + optimism * deviation, axis=-1)


def main() -> None:
    while True:
        tokens, machines = map(int, input().split())
        if not tokens:
            return
        alpha, beta = map(float, input().split())
        wins, plays = np.zeros((2, machines))
        for left in range(tokens, 0, -1):
            machine = choose(wins, plays, left, alpha, beta)
            sys.stdout.write(f"{machine + 1}\n")
            sys.stdout.flush()
            wins[machine] += int(sys.stdin.readline())
            plays[machine] += 1


if __name__ == "__main__":
    main()
