"""A test's games: what the interactor knows and the program does not."""

from hashlib import shake_128
from typing import NamedTuple

COIN_RANGE = 1 << 32


class Game(NamedTuple):
    tokens: int
    # As written in the test, and so as sent to the program.
    alpha: str
    beta: str
    probabilities: list[float]
    key: str

    @property
    def machines(self) -> int:
        return len(self.probabilities)

    def coins(self) -> memoryview:
        """Play k of machine i wins if coins[i * tokens + k] < COIN_RANGE * its probability.

        A hash, unlike a library's generator, gives the same coins in every version.
        """
        stream = shake_128(self.key.encode()).digest(4 * self.tokens * self.machines)
        return memoryview(stream).cast("I")


def read_games(text: str) -> list[Game]:
    words = iter(text.split())
    count, seed = int(next(words)), next(words)
    games = []
    for number in range(count):
        tokens, machines = int(next(words)), int(next(words))
        alpha, beta = next(words), next(words)
        probabilities = [float(next(words)) for _ in range(machines)]
        games.append(Game(tokens, alpha, beta, probabilities, f"{seed} {number}"))
    return games


def checkpoints(games: list[Game]) -> list[int]:
    """The steps of a run, about 200 at most, at which regret curves have a point."""
    total = sum(game.tokens for game in games)
    stride = -(-total // 200)
    return [*range(stride, total, stride), total]
