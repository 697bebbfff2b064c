"""The bandit package's own code, and exact twins to measure it against."""

import random
import sys
from pathlib import Path

import numpy as np

PACKAGE = Path(__file__).parents[2] / "problems/bandit"
# The package's helpers import `games` from their own folder.
sys.path.append(str(PACKAGE / "output_validator"))

from games import read_games  # noqa: E402

from problems.bandit.generators.baselines.simulation import play  # noqa: E402
from problems.bandit.generators.random_games import random_game  # noqa: E402


def draw_games(seed, count, tokens, machines, alpha, beta):
    rng = random.Random(seed)
    games = (random_game(rng, tokens, machines, f"{alpha}/{beta}") for _ in range(count))
    return read_games(f"{count} {seed}\n" + "\n".join(games))


def regrets(games, choose, runs=1):
    """Each game's regret, in batches whose coins fit in memory."""
    batch = max(1, 20_000_000 // (games[0].tokens * games[0].machines))
    batches = (games[start : start + batch] for start in range(0, len(games), batch))
    return np.array([game.sum() for some in batches for game in play(some, choose, runs)])


def blind(seed):
    rng = np.random.default_rng(seed)
    return lambda wins, *_: rng.integers(wins.shape[-1], size=wins.shape[:-1])


def first_machine(wins, *_):
    return np.zeros(wins.shape[:-1], dtype=np.intp)


def exact_regret(tokens, alpha, beta, choose=None):
    """The expected regret on two machines, by induction over all states; the least if no policy.

    `ahead[n][s, t]` is the wins still to come after n plays of the first machine, s of them wins,
    and t wins on the second.
    """
    ahead = [np.zeros((n + 1, tokens - n + 1)) for n in range(tokens + 1)]
    for spent in reversed(range(tokens)):
        layer = []
        for n in range(spent + 1):
            wins = np.moveaxis(np.indices((n + 1, spent - n + 1), dtype=float), 0, -1)
            plays = np.array([n, spent - n], dtype=float)
            p, q = np.moveaxis((alpha + wins) / (alpha + beta + plays), -1, 0)
            first = p * (1 + ahead[n + 1][1:]) + (1 - p) * ahead[n + 1][:-1]
            second = q * (1 + ahead[n][:, 1:]) + (1 - q) * ahead[n][:, :-1]
            moves = choose(wins, plays, tokens - spent, alpha, beta) if choose else second > first
            layer.append(np.where(moves, second, first))
        ahead = layer
    return tokens * expected_better_of_two(alpha, beta) - ahead[0].item()


def expected_better_of_two(alpha, beta, cells=100_000):
    middles = (np.arange(cells) + 0.5) / cells
    mass = middles ** (alpha - 1) * (1 - middles) ** (beta - 1)
    mass /= mass.sum()
    below = mass.cumsum() - mass / 2
    return (1 - below**2).mean()
