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


NUMBER = "[1-9][0-9]{0,8}"

count, symbols = map(int, fields(1, f"{NUMBER} {NUMBER}", "the integers N and K"))
if not (100 <= count <= 2000 and 3 <= symbols <= 27):
    refuse(1, f"N must be from 100 to 2000 and K from 3 to 27, found {count} and {symbols}")
(letters,) = fields(2, f"[a-z]{{{symbols - 1}}}", f"{symbols - 1} lowercase letters")
if len(set(letters)) < len(letters):
    refuse(2, "a letter is listed twice")
total = 0
for line in range(3, count + 3):
    total += len(fields(line, f"[{letters}]+", f"a string of the letters {letters}")[0])
    if total > 100_000:
        refuse(line, "the strings have more than 100000 letters in all")
if len(LINES) > count + 2 or UNFINISHED:
    refuse(count + 3, f"the input should end after its {count} strings")
sys.exit(42)
