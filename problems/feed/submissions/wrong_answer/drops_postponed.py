"""Skips an item that matches its predecessor's type, and never comes back to it."""

import sys

_, _, *types = map(int, sys.stdin.read().split())
print(*[item for item in range(len(types)) if item == 0 or types[item] != types[item - 1]])
