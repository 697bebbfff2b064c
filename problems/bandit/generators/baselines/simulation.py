"""Plays many games at once, with the very `choose` functions that the submissions use."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from games import COIN_RANGE, Game
from numpy.typing import NDArray

Array = NDArray[np.float64]
# wins, plays, tokens left, alpha, beta -> the machine. Machines are on the last axis.
Policy = Callable[[Array, Array, int, Array, Array], NDArray[np.intp]]


def play_alike(games: list[Game], choose: Policy, runs: int) -> Array:
    """The regret of each play of each game, as a mean over `runs`. The games share N and M."""
    tokens, machines = games[0].tokens, games[0].machines
    chances = np.array([game.probabilities for game in games])
    coins = np.array([game.coins() for game in games]).reshape(len(games), machines, tokens)
    outcomes = (coins < COIN_RANGE * chances[:, :, None]).ravel()
    gaps = (chances.max(axis=1, keepdims=True) - chances).ravel()

    game_of = np.arange(len(games)).repeat(runs)
    alpha = np.array([[float(game.alpha)] for game in games])[game_of]
    beta = np.array([[float(game.beta)] for game in games])[game_of]
    wins, plays = np.zeros((2, len(game_of), machines))
    # Flat views: one index per row is the cheapest way to update them.
    all_wins, all_plays = wins.ravel(), plays.ravel()
    row_starts = np.arange(len(game_of)) * machines
    next_outcome = ((game_of[:, None] * machines + np.arange(machines)) * tokens).ravel()

    chosen = np.empty((tokens, len(game_of)), dtype=np.intp)
    for step in range(tokens):
        chosen[step] = choose(wins, plays, tokens - step, alpha, beta)
        cells = row_starts + chosen[step]
        all_wins[cells] += outcomes[next_outcome[cells]]
        all_plays[cells] += 1
        next_outcome[cells] += 1
    regrets: Array = gaps[game_of * machines + chosen].reshape(tokens, -1, runs).mean(axis=2).T
    return regrets


def play(games: list[Game], choose: Policy, runs: int = 1) -> list[Array]:
    """For each game, the regret of each of its plays."""
    by_shape = defaultdict(list)
    for number, game in enumerate(games):
        by_shape[game.tokens, game.machines].append(number)
    regrets: dict[int, Array] = {}
    for numbers in by_shape.values():
        rows = play_alike([games[number] for number in numbers], choose, runs)
        regrets.update(zip(numbers, rows, strict=True))
    return [regrets[number] for number in range(len(games))]
