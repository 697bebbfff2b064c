"""Writes a trace unless its flag is `untraced`."""

import json
import math
import sys
from pathlib import Path

GUESSES = 8
size, hidden = map(int, Path(sys.argv[1]).read_text().split())
feedback = Path(sys.argv[3])
numbers = range(1, size + 1)


def trace(event, **fields):
    if "untraced" not in sys.argv[4:]:
        with (feedback / "trace.jsonl").open("a") as file:
            print(json.dumps({"event": event, **fields}), file=file)


def reject(reason):
    (feedback / "teammessage.txt").write_text(reason)
    (feedback / "judgemessage.txt").write_text(f"The hidden number was {hidden}.")
    sys.exit(43)


halving = [min(step, math.log2(size)) for step in range(1, GUESSES + 1)]
baselines = {"steps": list(range(1, GUESSES + 1)), "curves": {"<i>Halving</i>": halving}}
trace("start", item="Number", curve="Bits learnt", goal="max", baselines=baselines)
trace("episode", facts={"Guesses": GUESSES}, labels=list(numbers), buttons=[*numbers, "resign"])
print(size, flush=True)
low, high = 1, size
for _ in range(GUESSES):
    move = sys.stdin.readline().strip()
    if not move.isdecimal():
        reject("That is not a guess.")
    guess = int(move)
    reply = "correct" if guess == hidden else "higher" if guess < hidden else "lower"
    low = max(low, min(guess + 1, hidden)) if guess <= hidden else low
    high = min(high, max(guess - 1, hidden)) if guess >= hidden else high
    print(reply, flush=True)
    bars = {"Possible": [int(low <= number <= high) for number in numbers]}
    trace(
        "frame", moves=[move], replies=[reply], bars=bars, curve=math.log2(size / (high - low + 1))
    )
    if guess == hidden:
        trace("reveal", facts={"Hidden number": hidden})
        trace("end")
        # As many interactors do, wait for the program to exit.
        if sys.stdin.read().strip():
            reject("There was more after the right guess.")
        sys.exit(42)
reject("Out of guesses.")
