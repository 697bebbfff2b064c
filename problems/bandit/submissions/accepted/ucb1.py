"""UCB1: try every machine, then play the highest upper confidence bound on the win rate."""

import sys

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def choose(
    wins: Array, plays: Array, left: int, alpha: float | Array, beta: float | Array
) -> NDArray[np.intp]:
    time = plays.sum(axis=-1, keepdims=True) + 1
    tried = np.maximum(plays, 1)
    bound = wins / tried + np.sqrt(2 * np.log(time) / tried)
    return np.argmax(np.where(plays > 0, bound, np.inf), axis=-1)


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
