"""Exits 42 on a valid input, or 43 with the line at fault."""

import re
import sys
from typing import NoReturn

*LINES, UNFINISHED = sys.stdin.buffer.read().decode(errors="replace").split("\n")


def refuse(line: int, reason: str) -> NoReturn:
    print(f"line {line}: {reason}", file=sys.stderr)
    sys.exit(43)


def fields(line: int, pattern: str, expected: str) -> list[str]:
    if line > len(LINES):
        refuse(line, "no newline at the end" if UNFINISHED else f"missing; expected {expected}")
    if not re.fullmatch(pattern, LINES[line - 1]):
        refuse(line, f"expected {expected}, found {LINES[line - 1][:60]!r}")
    return LINES[line - 1].split()


NUMBER = "(0|[1-9][0-9]{0,8})"

items, types = map(int, fields(1, f"{NUMBER} {NUMBER}", "the integers n and m"))
if not 1 <= types <= items <= 100_000:
    refuse(1, f"expected 1 <= m <= n <= 100000, found n = {items} and m = {types}")
for line in range(2, items + 2):
    if int(fields(line, NUMBER, "an item's type")[0]) >= types:
        refuse(line, f"a type is from 0 to {types - 1}, found {LINES[line - 1]}")
if len(LINES) > items + 1 or UNFINISHED:
    refuse(items + 2, f"the input should end after its {items} items")
sys.exit(42)
