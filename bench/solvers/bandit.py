"""The bandit's reference solver and rejection rule, in simulated games."""

import itertools
import math
from collections.abc import Iterator

import click
import numpy as np

from bench._report import met, print_table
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
SIMULATED_TESTS = 100


def paired_ratio(seed: int, *setting: int) -> tuple[float, float, float]:
    """The sampler's mean regret, the reference's over it, and that ratio's relative error."""
    games = lab.draw_games(seed, *setting)
    ours, theirs = lab.regrets(games, reference.choose), lab.regrets(games, thompson.choose)
    error = (ours / ours.mean() - theirs / theirs.mean()).std(ddof=1) / math.sqrt(len(games))
    return theirs.mean(), ours.mean() / theirs.mean(), error


def compare(title: str, seed: int, settings: list[tuple[int, ...]]) -> list[tuple[float, float]]:
    """Print a row for each setting, and return the ratios with their relative errors."""
    results = []

    def rows() -> Iterator[list[str]]:
        for games, *setting in settings:
            sampler, ratio, error = paired_ratio(seed, games, *setting)
            results.append((ratio, error))
            regrets = f"{sampler:.4g}", f"{ratio * sampler:.4g}"
            spread = f"{ratio:.3f} ± {ratio * error:.3f}"
            yield [", ".join(map(str, setting)), str(games), *regrets, spread]

    print_table(title, ["N, M, α, β", "Games", "Thompson", "Reference", "Ratio"], rows())
    return results


def table(seed: int) -> None:
    ratios, errors = zip(*compare("bandit: mean regret", seed, SETTINGS), strict=True)
    mean = math.exp(np.log(ratios).mean())
    print(f"\nGeometric mean: {mean:.3f} ± {mean * math.hypot(*errors) / len(errors):.3f}")
    print(met("At most 0.40", mean <= 0.4))


def corners(seed: int) -> None:
    settings = [
        (max(200, min(10_000, 2_000_000 // (tokens * machines))), tokens, machines, *prior)
        for (tokens, machines), prior in itertools.product(CORNER_SHAPES, CORNER_PRIORS)
    ]
    results = compare("bandit: the corners of the range", seed, settings)
    holds = all(ratio <= 1 + 2 * error for ratio, error in results)
    print(f"\n{met('No worse than the sampler, within two standard errors', holds)}")


def optimum(seed: int) -> None:
    excess = {
        tokens: max(
            lab.exact_regret(tokens, *prior, reference.choose) / lab.exact_regret(tokens, *prior)
            for prior in [*CORNER_PRIORS, (2, 2), (2, 5)]
        )
        for tokens in (5, 10, 20, 40, 80)
    }
    rows = ([str(tokens), f"{ratio - 1:.2%}"] for tokens, ratio in excess.items())
    print_table("bandit: two machines, exactly", ["N", "Most over the optimal regret"], rows)
    print(f"\n{met('Within 3%', max(excess.values()) <= 1.03)}")


def rule(seed: int) -> None:
    policies = {"ε-greedy": epsilon_greedy.choose, "Thompson": thompson.choose}
    policies |= {"UCB1": ucb1.choose, "Random machine": lab.blind(seed)}
    policies |= {"One machine": lab.first_machine}

    def row(tokens: int, machines: int) -> Iterator[str]:
        count = TOKENS_PER_TEST // tokens
        games = lab.draw_games(seed, SIMULATED_TESTS * count, tokens, machines, 1, 1)
        sampler = lab.regrets(games, thompson.choose, 8).reshape(-1, count)
        yield f"{count}, {tokens}, {machines}"
        for choose in policies.values():
            pairs = zip(lab.regrets(games, choose).reshape(-1, count), sampler, strict=True)
            evidence = np.array([rules.evidence(*pair, [tokens] * count) for pair in pairs])
            rejected = (evidence >= rules.EVIDENCE_LIMIT).sum()
            yield f"{evidence.mean():.1f} ± {evidence.std():.1f} ({rejected})"

    title = f"bandit: log10 W, and how many of {SIMULATED_TESTS} tests reject"
    print_table(title, ["Games, N, M", *policies], ([*row(*shape)] for shape in SHORT_GAMES))


PARTS = {part.__name__: part for part in (table, corners, optimum, rule)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", default=2019, help="The reference was tuned on other games.")
def bandit(parts: tuple[str, ...], seed: int) -> None:
    """Regret against Thompson sampling and the exact optimum, and the rejection rule's power."""
    for name in parts or PARTS:
        PARTS[name](seed)
