"""Read a test and a participant's chain, and find how likely the chain is to print each word."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LETTERS = "abcdef"
# Products of smaller probabilities would be subnormal, which is slow, and cannot move a score.
NEGLIGIBLE = 1e-100
# A total that is exactly a half, such as 0.35 × 10, may be computed just below it.
ROUNDING_ERROR = 1e-9


class Task(NamedTuple):
    states: int
    length: int
    points: dict[str, int]


class Chain(NamedTuple):
    letters: str
    percentages: list[list[int]]


class BadOutput(ValueError):
    """The message is meant for the participant."""


def read_task(text: str) -> Task:
    _, states, length, *rest = text.split()
    return Task(int(states), int(length), dict(zip(rest[::2], map(int, rest[1::2]), strict=True)))


def read_chain(output: bytes, states: int) -> Chain:
    """Check every block of the output, and return the last."""
    tokens = output.split()
    if not tokens:
        raise BadOutput(f"The output is empty; expected {states} lines, one for each state.")
    width = states + 1
    blocks = math.ceil(len(tokens) / (states * width))
    for block in range(blocks):
        rows = []
        for state in range(states):
            start = (block * states + state) * width
            try:
                rows.append(read_state(tokens[start : start + width], states))
            except BadOutput as fault:
                place = f"Block {block + 1}, state {state}" if block else f"State {state}"
                raise BadOutput(f"{place}: {fault}.") from None
    return Chain("".join(letter for letter, _ in rows), [row for _, row in rows])


def read_state(tokens: list[bytes], states: int) -> tuple[str, list[int]]:
    if not tokens:
        raise BadOutput(f"the output ends here, but a chain has {states} states")
    letter, *numbers = tokens
    if len(letter) != 1 or letter not in LETTERS.encode():
        raise BadOutput(f"expected a letter from a to f, found {quoted(letter)}")
    for index, number in enumerate(numbers):
        if not number.isdigit() or len(number) > 3:
            raise BadOutput(
                f"expected an integer from 0 to 100 for the move to state {index}, "
                f"found {quoted(number)}"
            )
    if len(numbers) < states:
        raise BadOutput(f"the output ends after {len(numbers)} of the {states} percentages")
    row = list(map(int, numbers))
    if sum(row) != 100:
        raise BadOutput(f"the percentages add up to {sum(row)}, not 100")
    return letter.decode(), row


def quoted(token: bytes) -> str:
    return repr(token[:20]).removeprefix("b") + ("..." if len(token) > 20 else "")


def matched_after(word: str, matched: int, letter: str) -> int:
    """The longest prefix of the word that ends a text of `word[:matched]` and then the letter."""
    text = word[:matched] + letter
    while not word.startswith(text):
        text = text[1:]
    return len(text)


def product_chain(chain: Chain, word: str) -> NDArray[np.float64]:
    """The moves among the reachable pairs (state, letters of the word matched).

    Row 0 stands for every pair with the whole word matched, and is never left. Row 1 is the start.
    """
    found = (-1, len(word))
    pairs = [found, (0, matched_after(word, 0, chain.letters[0]))]
    index = {pair: row for row, pair in enumerate(pairs)}
    after = [
        [matched_after(word, matched, letter) for letter in chain.letters]
        for matched in range(len(word))
    ]
    moves = np.zeros((len(chain.letters) * len(word) + 1,) * 2)
    moves[0, 0] = 100
    for row, (state, matched) in enumerate(pairs):  # The list grows as pairs are discovered.
        if row == 0:
            continue
        for target, percentage in enumerate(chain.percentages[state]):
            if percentage:
                now = after[matched][target]
                pair = found if now == len(word) else (target, now)
                if pair not in index:
                    index[pair] = len(pairs)
                    pairs.append(pair)
                moves[row, index[pair]] += percentage
    return moves[: len(pairs), : len(pairs)] / 100


def probability(chain: Chain, word: str, length: int) -> float:
    """The chance that the first `length` letters contain the word, which has at least two."""
    if not set(word) <= set(chain.letters):
        return 0
    power = product_chain(chain, word)
    reached = np.zeros(len(power))
    reached[1] = 1
    steps = length - 1
    while steps:
        if steps & 1:
            reached = reached @ power
        steps >>= 1
        power = power @ power
        power[power < NEGLIGIBLE] = 0
        # Each squaring would otherwise double the error in a row's sum.
        power /= power.sum(axis=1, keepdims=True)
    return float(reached[0])


def probabilities(task: Task, chain: Chain) -> dict[str, float]:
    return {word: probability(chain, word, task.length) for word in task.points}


def score(task: Task, chances: dict[str, float]) -> int:
    total = math.fsum(points * chances[word] for word, points in task.points.items())
    return math.floor(total + 0.5 + ROUNDING_ERROR)
