"""Exits with 42 for a valid input, or with 43 and the reason on standard error."""

import re
import sys


def require(condition: object, reason: str) -> None:
    if not condition:
        print(reason, file=sys.stderr)
        sys.exit(43)


def integers(line_number: int, count: int, largest: int) -> list[int]:
    line = sys.stdin.readline()
    tokens = line.removesuffix("\n").split(" ")
    require(
        line.endswith("\n")
        and len(tokens) == count
        and all(re.fullmatch(r"[1-9][0-9]{0,17}", t) and int(t) <= largest for t in tokens),
        f"line {line_number}: expected {count} integer(s) from 1 to {largest}",
    )
    return [int(token) for token in tokens]


[count] = integers(1, 1, 10**5)
integers(2, count, 10**9)
require(not sys.stdin.read(), "line 3: expected the end of the input")
sys.exit(42)
