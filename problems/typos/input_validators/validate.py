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


fields(1, "[a-z]{1,20}", "the word meant, 1 to 20 lowercase letters")
fields(2, "[a-z]{1,20}", "the word typed, 1 to 20 lowercase letters")
last = 3 + int(fields(3, "[1-4]?[0-9]|50", "the number of rules, from 0 to 50")[0])
for line in range(4, last + 1):
    fields(line, "[a-z]{1,6} [a-z]{1,6}", "a rule, two sides of 1 to 6 lowercase letters")
if len(LINES) > last or UNFINISHED:
    refuse(last + 1, f"the input should end after its {last - 3} rules")
sys.exit(42)
