"""Rewrites only the first occurrence of a left side."""

import sys


def step(words: set[str], rules: list[tuple[str, str]]) -> set[str]:
    return {word.replace(old, new, 1) for word in words for old, new in rules if old in word}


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
