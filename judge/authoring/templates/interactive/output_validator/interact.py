"""Talks to the submission on standard input and output. Exits with 42 to accept, 43 to reject."""

import re
import sys
from pathlib import Path
from typing import NoReturn

given, _answer, feedback = map(Path, sys.argv[1:4])
largest = max(map(int, given.read_text().split()[1:]))


def reject(reason: str) -> NoReturn:
    (feedback / "judgemessage.txt").write_text(reason)
    sys.exit(43)


for number in range(1, 31):
    line = sys.stdin.buffer.readline(100).strip()
    if not re.fullmatch(rb"\d+", line):
        reject(f"Guess {number} is not a number.")
    if int(line) == largest:
        print("correct", flush=True)
        sys.exit(42)
    print("higher" if largest > int(line) else "lower", flush=True)
reject("The number was not found in 30 guesses.")
