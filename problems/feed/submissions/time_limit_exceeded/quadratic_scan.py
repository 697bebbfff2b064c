"""For each position, scans the unused items from the start for one of another type."""

import sys

_, _, *types = map(int, sys.stdin.read().split())
feed, unused = [0], list(range(1, len(types)))
while True:
    place = next((at for at, item in enumerate(unused) if types[item] != types[feed[-1]]), None)
    if place is None:
        break
    feed.append(unused.pop(place))
print(*feed)
