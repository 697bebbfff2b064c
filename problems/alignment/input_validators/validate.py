"""Exits 42 on a valid input, or 43 with the line at fault."""

import re
import sys
from decimal import Decimal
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


REAL = r"(0|[1-9][0-9]?)(\.[0-9]{1,9})?"
COUNT = "([1-9][0-9]{0,2}|1000)"

reals = fields(1, f"{REAL}( {REAL}){{8}}", "nine numbers with at most 9 digits after the point")
halt, delete, insert, split_s, split_t, mu_s, sigma_s, mu_t, sigma_t = map(Decimal, reals)
if min(halt, delete, insert, split_s, split_t) == 0:
    refuse(1, "p_h, p_d, p_i, p_ss and p_st must be positive")
if halt + delete + insert >= 1:
    refuse(1, "p_h + p_d + p_i must be less than 1")
if split_s + split_t >= 1:
    refuse(1, "p_ss + p_st must be less than 1")
if max(mu_s, mu_t) > 5:
    refuse(1, "mu_s and mu_t must be from 0 to 5")
if not Decimal("0.1") <= sigma_s < sigma_t <= 3:
    refuse(1, "expected 0.1 <= sigma_s < sigma_t <= 3")

sizes = list(map(int, fields(2, f"{COUNT} {COUNT}", "N_s and N_t, from 1 to 1000")))
for line, size in enumerate(sizes, start=3):
    lengths = fields(line, "[0-9]+( [0-9]+)*", "lengths separated by single spaces")
    if len(lengths) != size:
        refuse(line, f"expected {size} lengths, found {len(lengths)}")
    for place, length in enumerate(lengths, start=1):
        if not re.fullmatch(COUNT, length):
            refuse(line, f"length {place} must be from 1 to 1000, found {length[:20]}")

j, k = map(int, fields(5, f"{COUNT} {COUNT}", "j and k, counted from 1"))
if j > sizes[0] or k > sizes[1]:
    refuse(5, f"j must be at most {sizes[0]}, and k at most {sizes[1]}")
if len(LINES) > 5 or UNFINISHED:
    refuse(6, "the input should end after j and k")
sys.exit(42)
