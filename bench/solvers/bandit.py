"""Measures the bandit's reference solver and rejection rule: `python -m bench.solvers.bandit`."""

import itertools
import math

import click
import numpy as np

from problems.bandit.output_validator import rules
from problems.bandit.submissions.accepted import epsilon_greedy, reference, thompson, ucb1
from tests.problems import bandit_lab as lab

# Games, N, M, alpha and beta.
SETTINGS = [
    (8000, 200, 5, 2, 2),
    (2000, 1000, 10, 2, 5),
    (400, 1000, 100, 3, 3),
    (600, 5000, 30, 8, 8),
    (300, 10000, 100, 2, 2),
]
CORNER_SHAPES = [(2, 2), (10, 2), (10, 10), (100, 100), (300, 2), (1000, 30), (10000, 2)]
CORNER_PRIORS = [(1, 1), (1, 10), (10, 1), (10, 10)]
SHORT_GAMES = [(20, 2), (30, 3), (50, 5)]
TOKENS_PER_TEST = 20_000


def paired_ratio(seed: int, *setting: int) -> tuple[float, float, float]:
    """The sampler's mean regret, the reference's over it, and that ratio's relative error."""
    games = lab.draw_games(seed, *setting)
    ours, theirs = lab.regrets(games, reference.choose), lab.regrets(games, thompson.choose)
    error = (ours / ours.mean() - theirs / theirs.mean()).std(ddof=1) / math.sqrt(len(games))
    return theirs.mean(), ours.mean() / theirs.mean(), error


def table(seed: int) -> None:
    ratios, errors = [], []
    for setting in SETTINGS:
        sampler, ratio, error = paired_ratio(seed, *setting)
        print(
            f"{setting}: {ratio * sampler:.1f} / {sampler:.1f} = {ratio:.3f} ± {ratio * error:.3f}"
        )
        ratios.append(ratio)
        errors.append(error)
    mean = math.exp(np.log(ratios).mean())
    print(f"Geometric mean: {mean:.3f} ± {mean * math.hypot(*errors) / len(errors):.3f}")


def corners(seed: int) -> None:
    for (tokens, machines), prior in itertools.product(CORNER_SHAPES, CORNER_PRIORS):
        games = max(200, min(20_000, 4_000_000 // (tokens * machines)))
        _, ratio, error = paired_ratio(seed, games, tokens, machines, *prior)
        print(f"{(games, tokens, machines, *prior)}: {ratio:.3f} ± {ratio * error:.3f}")


def optimum(seed: int) -> None:
    for tokens in (5, 10, 20, 40, 80):
        excess = max(
            lab.exact_regret(tokens, *prior, reference.choose) / lab.exact_regret(tokens, *prior)
            for prior in [*CORNER_PRIORS, (2, 2), (2, 5)]
        )
        print(f"N = {tokens}: at most {excess - 1:.2%} over the Bayes-optimal regret")


def rule(seed: int, tests: int = 100) -> None:
    policies = {"ε-greedy": epsilon_greedy.choose, "UCB1": ucb1.choose}
    policies |= {"Thompson": thompson.choose, "blind": lab.blind(seed)}
    policies |= {"one machine": lab.first_machine}
    for tokens, machines in SHORT_GAMES:
        count = TOKENS_PER_TEST // tokens
        games = lab.draw_games(seed, tests * count, tokens, machines, 1, 1)
        sampler = lab.regrets(games, thompson.choose, 8).reshape(tests, count)
        for name, choose in policies.items():
            pairs = zip(lab.regrets(games, choose).reshape(tests, count), sampler, strict=True)
            evidence = np.array([rules.evidence(*pair, [tokens] * count) for pair in pairs])
            print(
                f"N = {tokens}, M = {machines}, {name}: log10 W = {evidence.mean():.1f}"
                f" ± {evidence.std():.2f}, {(evidence >= rules.EVIDENCE_LIMIT).sum()} of"
                f" {tests} tests rejected"
            )


PARTS = {part.__name__: part for part in (table, corners, optimum, rule)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", default=2019, help="The reference was tuned on other games.")
def main(parts: tuple[str, ...], seed: int) -> None:
    for name in parts or PARTS:
        print(f"\n{name}")
        PARTS[name](seed)


if __name__ == "__main__":
    main()
