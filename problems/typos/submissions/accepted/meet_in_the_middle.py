"""Two steps forwards from the word meant, and two backwards from the word typed."""

import sys


def step(words: set[str], rules: list[tuple[str, str]]) -> set[str]:
    found = set()
    for word in words:
        for left, right in rules:
            at = word.find(left)
            while at >= 0:
                found.add(word[:at] + right + word[at + len(left) :])
                at = word.find(left, at + 1)
    return found


meant, typed, _, *sides = sys.stdin.read().split()
forward, backward = {meant}, {typed}
errors = 0
while errors < 4 and forward.isdisjoint(backward):
    errors += 1
    if errors % 2:
        forward = step(forward, list(zip(sides[::2], sides[1::2], strict=True)))
    else:
        backward = step(backward, list(zip(sides[1::2], sides[::2], strict=True)))
print(-1 if forward.isdisjoint(backward) else errors)
