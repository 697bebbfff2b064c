"""Anneal the percentages, judging a chain by its stationary distribution.

Each letter has two states. A word with probability p at one position occurs with probability
Q ≈ 1 − (1 − p)^(L − length). The objective is Σ P·Q^r with r < 1, so unlikely words still count.
"""

import math
import os
import random
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Idle threads spin, and their time is charged.

import numpy as np
from numpy.typing import NDArray

SECONDS = 1.6
LETTERS = "aabbccddeeff"
STATES = len(LETTERS)
KEPT_WORDS = 16


class Objective:
    def __init__(self, points: dict[str, int], length: int) -> None:
        words = sorted(points, key=lambda word: -points[word])[:KEPT_WORDS]
        self.points = np.array([points[word] for word in words], float)
        self.positions = np.array([length - len(word) for word in words], float)
        self.masks = [
            np.array([[t >= len(word) or word[t] == c for c in LETTERS] for word in words], float)
            for t in range(max(map(len, words)))
        ]
        self.identity = np.eye(STATES)

    def __call__(self, table: NDArray[np.int64], exponent: float) -> float:
        # The trace of every move keeps the equations solvable when the chain falls apart.
        moves = table / 100 + 1e-5
        equations = moves.T - self.identity
        equations[0] = 1
        mass = np.linalg.solve(equations, self.identity[0]) * self.masks[0]
        for mask in self.masks[1:]:
            mass = mass.dot(moves) * mask
        chances = -np.expm1(-np.abs(mass.sum(axis=1)) * self.positions)
        return float(self.points.dot(chances**exponent))


def anneal(objective: Objective) -> NDArray[np.int64]:
    table = np.tile([9] * 4 + [8] * 8, (STATES, 1))
    started = time.monotonic()
    while (spent := max(time.process_time(), (time.monotonic() - started) / 2) / SECONDS) < 1:
        exponent = 0.35 + 0.6 * spent
        temperature = 250 * (20 / 250) ** spent
        current = objective(table, exponent)
        for _ in range(100):
            row = table[random.randrange(STATES)]
            giver = random.choice(row.nonzero()[0].tolist())
            taker = random.randrange(STATES)
            amount = min(row[giver], random.choice((1, 2, 4, 8, 16, 32)))
            row[giver] -= amount
            row[taker] += amount
            value = objective(table, exponent)
            if value > current + temperature * math.log(1 - random.random()):
                current = value
            else:
                row[giver] += amount
                row[taker] -= amount
    return table


def main() -> None:
    random.seed(47)
    count, _, length = map(int, input().split())
    points = {word: int(value) for word, value in (input().split() for _ in range(count))}
    for letter, row in zip(LETTERS, anneal(Objective(points, length)), strict=True):
        print(letter, *row)


main()
