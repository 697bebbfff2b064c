"""Count the moves that the words need, giving each letter two states.

One state of a letter is used before a, b or c, and the other before d, e or f.
"""

from itertools import pairwise

LETTERS = "abcdef"


def percentages(weights: list[int]) -> list[int]:
    """Round the running total, so that the row adds up to exactly 100."""
    total = sum(weights)
    marks = [round(100 * sum(weights[:end]) / total) for end in range(len(weights) + 1)]
    return [right - left for left, right in pairwise(marks)]


def main() -> None:
    count, states, _ = map(int, input().split())
    text: list[tuple[int, int]] = []
    for _ in range(count):
        word, points = input().split()
        text += [(LETTERS.index(letter), int(points)) for letter in word]

    path = [
        (2 * letter + (following >= 3), points)
        for (letter, points), (following, _) in pairwise([*text, text[0]])
    ]
    weights = [[1] * states for _ in range(states)]
    for (source, points), (target, _) in pairwise(path):
        weights[source][target] += points**2

    for state, row in enumerate(weights):
        print(LETTERS[state // 2], *percentages(row))


main()
