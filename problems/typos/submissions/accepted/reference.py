"""Search from both words at once, always advancing the side that has fewer words."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator

MAX_ERRORS = 4

Rule = tuple[str, str]


class Side:
    """`layers[k]` holds the words that exactly k rewrites make of the first word."""

    def __init__(self, word: str, rules: Iterable[Rule]) -> None:
        self.layers = [{word}]
        self.replacements: dict[str, set[str]] = defaultdict(set)
        for left, right in rules:
            self.replacements[left].add(right)

    def rewrites(self, word: str) -> Iterator[str]:
        for left, rights in self.replacements.items():
            start = word.find(left)
            while start >= 0:
                head, tail = word[:start], word[start + len(left) :]
                for right in rights:
                    yield f"{head}{right}{tail}"
                start = word.find(left, start + 1)

    def advance(self, only: set[str] | None) -> None:
        words = (new for word in self.layers[-1] for new in self.rewrites(word))
        self.layers.append(set(words) if only is None else only.intersection(words))

    def path_from(self, word: str) -> list[str]:
        """The way back from a word of the last layer to the first word."""
        path = [word]
        for layer in reversed(self.layers[:-1]):
            path.append(min(old for old in layer if path[-1] in self.rewrites(old)))
        return path


def meet(meant: str, typed: str, rules: list[Rule]) -> tuple[Side, Side] | None:
    """Both sides, as soon as their last layers share a word."""
    forward = Side(meant, rules)
    backward = Side(typed, [(right, left) for left, right in rules])
    errors = 0
    while forward.layers[-1].isdisjoint(backward.layers[-1]):
        errors += 1
        if errors > MAX_ERRORS:
            return None
        smaller, larger = sorted((forward, backward), key=lambda side: len(side.layers[-1]))
        # Nothing is built on the final layer, so it keeps only the words where the sides meet.
        smaller.advance(only=larger.layers[-1] if errors == MAX_ERRORS else None)
    return forward, backward


def fewest_errors(meant: str, typed: str, rules: list[Rule]) -> int:
    sides = meet(meant, typed, rules)
    return sum(len(side.layers) - 1 for side in sides) if sides else -1


def parse(text: str) -> tuple[str, str, list[Rule]]:
    meant, typed, _, *sides = text.split()
    return meant, typed, list(zip(sides[::2], sides[1::2], strict=True))


if __name__ == "__main__":
    print(fewest_errors(*parse(sys.stdin.read())))
