"""ε-greedy: play a random machine one time in ten, and otherwise the best so far."""

import sys

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
EPSILON = 0.1
rng = np.random.default_rng(3)


def choose(
    wins: Array, plays: Array, left: int, alpha: float | Array, beta: float | Array
) -> NDArray[np.intp]:
    greedy = np.argmax((alpha + wins) / (alpha + beta + plays), axis=-1)
    # Below EPSILON the draw is still uniform, so it also picks the machine to explore.
    draw = rng.random(greedy.shape) / EPSILON
    return np.where(draw < 1, (draw * wins.shape[-1]).astype(np.intp), greedy)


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
