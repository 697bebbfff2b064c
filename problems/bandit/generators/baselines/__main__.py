"""Writes a test's answer file: the sampler's regret in each game, and each baseline's curve."""

import json
import sys

import epsilon_greedy
import numpy as np
import reference
import thompson
import thompson_prior
import ucb1
from games import checkpoints, read_games
from simulation import play

SAMPLER_RUNS = 8


def main() -> None:
    games = read_games(sys.stdin.read())
    sampler = play(games, thompson.choose, SAMPLER_RUNS)
    regrets = {
        "UCB1": play(games, ucb1.choose),
        "ε-greedy": play(games, epsilon_greedy.choose),
        "Thompson sampling": sampler,
        "Thompson with the prior": play(games, thompson_prior.choose),
        "Reference": play(games, reference.choose),
    }
    points = np.array(checkpoints(games)) - 1
    curves = {
        name: np.concatenate(by_game).cumsum()[points].round(3).tolist()
        for name, by_game in regrets.items()
    }
    sampler_regrets = [round(float(game.sum()), 6) for game in sampler]
    print(json.dumps({"sampler_regrets": sampler_regrets, "curves": curves}))


if __name__ == "__main__":
    main()
