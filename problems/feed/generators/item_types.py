"""Usage: item_types.py SEED SIZE KIND [TYPES]. SIZE is the number of items."""

import sys
from collections.abc import Callable
from random import Random


def uniform(rng: Random, items: int, types: int) -> list[int]:
    return rng.choices(range(types), k=items)


def skewed(rng: Random, items: int, types: int) -> list[int]:
    """Half of the items share a type, so the queue of postponed items wanders up and down."""
    return [0 if rng.random() < 0.5 else rng.randrange(types) for _ in range(items)]


def runs(rng: Random, items: int, types: int) -> list[int]:
    result: list[int] = []
    while len(result) < items:
        result += [rng.randrange(types)] * rng.randint(1, 1 + items // 20)
    return result[:items]


def backlog(rng: Random, items: int, types: int) -> list[int]:
    """Over half of the items come first and share a type. Most are shown late, some never."""
    others = rng.randint(items * 45 // 100, items * 49 // 100) if types > 1 else 0
    # With only one more of that type than of the others, all would be shown.
    others = min(others, max(0, items // 2 - 1))
    return [0] * (items - others) + [rng.randrange(1, types) for _ in range(others)]


def distinct(rng: Random, items: int, types: int) -> list[int]:
    return [item % types for item in range(items)]


KINDS: dict[str, Callable[[Random, int, int], list[int]]] = {
    kind.__name__: kind for kind in (uniform, skewed, runs, backlog, distinct)
}


def main(seed: str, size: str, kind: str, most_types: str | None = None) -> None:
    rng = Random(int(seed))
    items = int(size)
    types = min(items, int(most_types or items))
    names = rng.sample(range(types), types)
    print(items, types)
    print("\n".join(str(names[item]) for item in KINDS[kind](rng, items, types)))


if __name__ == "__main__":
    main(*sys.argv[1:])
