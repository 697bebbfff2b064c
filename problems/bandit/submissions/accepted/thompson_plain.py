"""The original editorial's Thompson sampling, without NumPy."""

import random


def main() -> None:
    random.seed(4)
    while True:
        tokens, machines = map(int, input().split())
        if not tokens:
            return
        input()
        wins, losses = [1.0] * machines, [1.0] * machines
        for _ in range(tokens):
            draws = list(map(random.betavariate, wins, losses))
            machine = draws.index(max(draws))
            print(machine + 1, flush=True)
            counts = wins if int(input()) else losses
            counts[machine] += 1


if __name__ == "__main__":
    main()
