"""Checks a test: `G seed`, then for each game `N M`, `alpha beta` and M probabilities."""

import re
import sys
from typing import NoReturn

INTEGER = re.compile(r"0|[1-9][0-9]{0,19}")
REAL = re.compile(r"(0|[1-9][0-9]?)(\.[0-9]{1,15})?")
MAX_TOKENS, MAX_MACHINES = 10_000, 100
MAX_TOTAL_TOKENS, MAX_TOTAL_WORK = 20_000, 2_000_000


class Lines:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.number = 0

    def fail(self, reason: str) -> NoReturn:
        print(f"line {self.number}: {reason}", file=sys.stderr)
        sys.exit(43)

    def read(self, count: int, pattern: re.Pattern[str], what: str) -> list[float]:
        self.number += 1
        if self.number >= len(self.lines):
            self.fail(f"expected a whole line with {what}, but the input ends")
        words = self.lines[self.number - 1].split(" ")
        if len(words) != count or not all(map(pattern.fullmatch, words)):
            self.fail(f"expected {what}, with single spaces between them")
        return [float(word) for word in words]

    def within(self, name: str, value: float, low: int, high: int) -> None:
        if not low <= value <= high:
            self.fail(f"{name} is {value:.15g}, but must be from {low} to {high}")


def main() -> None:
    lines = Lines(sys.stdin.buffer.read().decode(errors="replace"))
    games, _ = lines.read(2, INTEGER, "two integers, the number of games and a seed")
    lines.within("the number of games", games, 1, MAX_TOTAL_TOKENS // 2)
    total_tokens = total_work = 0
    for _ in range(int(games)):
        tokens, machines = map(int, lines.read(2, INTEGER, "two integers, N and M"))
        lines.within("N", tokens, 2, MAX_TOKENS)
        lines.within("M", machines, 2, min(tokens, MAX_MACHINES))
        total_tokens += tokens
        total_work += tokens * machines
        lines.within("the sum of N", total_tokens, 0, MAX_TOTAL_TOKENS)
        lines.within("the sum of N·M", total_work, 0, MAX_TOTAL_WORK)
        alpha, beta = lines.read(2, REAL, "two decimal numbers, alpha and beta")
        lines.within("alpha", alpha, 1, 10)
        lines.within("beta", beta, 1, 10)
        for probability in lines.read(machines, REAL, f"{machines} probabilities"):
            lines.within("a probability", probability, 0, 1)
    if lines.lines[lines.number :] != [""]:
        lines.number += 1
        lines.fail("expected the input to end after the last game")
    sys.exit(42)


if __name__ == "__main__":
    main()
