"""Thompson sampling as the original editorial has it: from Beta(1, 1), ignoring the prior."""

import sys

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
rng = np.random.default_rng(1)


def choose(
    wins: Array, plays: Array, left: int, alpha: float | Array, beta: float | Array
) -> NDArray[np.intp]:
    return np.argmax(rng.beta(1 + wins, 1 + plays - wins), axis=-1)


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
