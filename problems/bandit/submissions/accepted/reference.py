"""An index that knows how many tokens are left."""

import sys

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def choose(
    wins: Array, plays: Array, left: int, alpha: float | Array, beta: float | Array
) -> NDArray[np.intp]:
    weight = alpha + beta + plays
    mean = (alpha + wins) / weight
    spread = mean * (1 - mean) / (weight + 1)
    return np.argmax(mean + np.sqrt(0.5 * spread * np.maximum(0, np.log(left / weight))), axis=-1)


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
