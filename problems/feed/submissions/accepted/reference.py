"""Always show the most relevant item whose type differs from the last one shown."""

import sys
from collections import deque


def best_feed(types: list[int]) -> list[int]:
    feed: list[int] = []
    # Postponed items all have `last_type`: any other would have been shown already.
    postponed: deque[int] = deque()
    last_type = None
    for item, item_type in enumerate(types):
        if item_type == last_type:
            postponed.append(item)
            continue
        feed.append(item)
        if postponed:
            feed.append(postponed.popleft())
        else:
            last_type = item_type
    return feed


if __name__ == "__main__":
    _, _, *types = map(int, sys.stdin.read().split())
    print(" ".join(map(str, best_feed(types))))
