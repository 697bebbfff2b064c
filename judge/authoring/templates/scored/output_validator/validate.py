"""Exits with 42 and writes score.txt for a valid output, or exits with 43."""

import sys
from pathlib import Path

given, _answer, feedback = map(Path, sys.argv[1:4])
count, *weights = map(int, given.read_text().split())
piles = sys.stdin.buffer.read().split()
if len(piles) != count or not set(piles) <= {b"0", b"1"}:
    (feedback / "judgemessage.txt").write_text(f"Expected {count} numbers, each 0 or 1.")
    sys.exit(43)

first = sum(weight for weight, pile in zip(weights, piles, strict=True) if pile == b"0")
(feedback / "score.txt").write_text(str(min(first, sum(weights) - first)))
sys.exit(42)
