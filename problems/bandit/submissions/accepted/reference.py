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

# How optimism grows with that ratio, fitted by simulation. The optimum is flat.
SCALE, REACH, GROWTH = 0.85, 0.75, 0.6


def choose(
    wins: Array, plays: Array, left: int, alpha: float | Array, beta: float | Array
) -> NDArray[np.intp]:
    """The machine to play, from 0. Leading axes, if there are any, are separate games."""
    evidence = alpha + beta + plays
    mean = (alpha + wins) / evidence
    # On this scale a Beta posterior is nearly normal, and its width does not depend on its mean.
    centre = np.arcsin(np.sqrt(mean))
    deviation = 0.5 / np.sqrt(evidence + 2)
    # Zero on the last token, when nothing is left to learn for.
    optimism = SCALE * np.log1p(REACH * (left - 1) / evidence) ** GROWTH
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
