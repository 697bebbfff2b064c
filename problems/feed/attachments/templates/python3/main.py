import sys


def best_feed(types: list[int]) -> list[int]:
    # Your code here. Return the numbers of the items to show, in order.
    return [0]


n, m, *types = map(int, sys.stdin.read().split())
print(*best_feed(types))
