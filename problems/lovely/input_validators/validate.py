"""Exit 42 if standard input is a valid test, or 43 with the first offending line."""

import re
import sys
from collections.abc import Iterator

HEADER = "36 12 1000000"
WORDS = 36


def faults(text: str) -> Iterator[tuple[int, str]]:
    *lines, unfinished = text.split("\n")
    if unfinished:
        yield len(lines) + 1, "the line must end with a newline"
    if lines[:1] != [HEADER]:
        yield 1, f"expected exactly '{HEADER}'"
    first_seen: dict[str, int] = {}
    for number, line in enumerate(lines[1 : WORDS + 1], 2):
        word, _, points = line.partition(" ")
        if not re.fullmatch("[a-f]{6,12}", word):
            yield number, "expected a word of 6 to 12 letters from a to f, then a space"
        if first_seen.setdefault(word, number) != number:
            yield number, f"{word} is already on line {first_seen[word]}"
        most = 9 ** len(word) // 4 ** len(word)
        if not re.fullmatch("[1-9][0-9]{0,4}", points) or int(points) > most:
            yield number, f"expected an integer from 1 to {most} after {word}, and nothing else"
    if len(lines) <= WORDS:
        yield len(lines) + 1, f"expected {WORDS} words, but the input ends after {len(lines) - 1}"
    if len(lines) > WORDS + 1:
        yield WORDS + 2, f"expected the end of the input after {WORDS} words"


def main() -> int:
    for number, fault in faults(sys.stdin.buffer.read().decode(errors="replace")):
        print(f"line {number}: {fault}", file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
