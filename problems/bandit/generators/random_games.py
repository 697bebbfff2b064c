"""Prints a test whose games have SIZE tokens each, or at most SIZE with several shapes."""

import argparse
import random

MAX_TOTAL_TOKENS = 20_000


def log_uniform(rng: random.Random, low: float, high: float) -> int:
    return round(low * (high / low) ** rng.random())


def random_game(rng: random.Random, tokens: int, machines: int, prior: str | None) -> str:
    alpha, beta = prior.split("/") if prior else (f"{rng.uniform(1, 10):.2f}" for _ in range(2))
    chances = (f"{rng.betavariate(float(alpha), float(beta)):.6f}" for _ in range(machines))
    return f"{tokens} {machines}\n{alpha} {beta}\n{' '.join(chances)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("size", type=int)
    parser.add_argument("--machines", type=int, help="default: random")
    parser.add_argument("--prior", metavar="ALPHA/BETA", help="default: random for each game")
    parser.add_argument("--games", type=int, help="of each shape; default: as many as fit")
    parser.add_argument("--shapes", type=int, default=1, help="how many pairs N, M to mix")
    options = parser.parse_args()
    rng = random.Random(options.seed)

    games = []
    for shape in range(options.shapes):
        tokens = options.size
        if shape:
            tokens = log_uniform(rng, min(tokens, 100), tokens)
        machines = options.machines or log_uniform(rng, 2, min(tokens, 100))
        count = options.games or MAX_TOTAL_TOKENS // options.shapes // tokens
        games += [random_game(rng, tokens, machines, options.prior) for _ in range(count)]
    rng.shuffle(games)
    print(len(games), rng.getrandbits(63))
    print(*games, sep="\n")


if __name__ == "__main__":
    main()
