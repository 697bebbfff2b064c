"""Ends the feed with the items still postponed, although they all share a type."""

import sys
from collections import deque

_, _, *types = map(int, sys.stdin.read().split())
feed = [0]
waiting: deque[int] = deque()
for item in range(1, len(types)):
    (waiting if types[item] == types[feed[-1]] else feed).append(item)
    if waiting and types[waiting[0]] != types[feed[-1]]:
        feed.append(waiting.popleft())
print(*feed, *waiting)
