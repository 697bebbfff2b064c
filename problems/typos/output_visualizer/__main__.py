"""Draws a shortest chain of errors, under the number that the program printed."""

import sys
from html import escape
from itertools import pairwise
from pathlib import Path

from reference import Rule, meet, parse

LETTER_WIDTH = 9.7
ROW_HEIGHT = 30


def shortest_chain(meant: str, typed: str, rules: list[Rule]) -> list[str]:
    sides = meet(meant, typed, rules)
    if not sides:
        return []
    forward, backward = sides
    middle = min(forward.layers[-1] & backward.layers[-1])
    return forward.path_from(middle)[::-1] + backward.path_from(middle)[1:]


def error_row(old: str, new: str, rules: list[Rule], column: float, y: int) -> str:
    head, left, right, tail = next(
        (old[:at], left, right, old[at + len(left) :])
        for left, right in rules
        for at in range(len(old))
        if old.startswith(left, at) and old[:at] + right + old[at + len(left) :] == new
    )
    marked = 'font-weight="bold" text-decoration="underline"'
    return (
        f'<text x="16" y="{y}">{head}<tspan fill="#b42318" {marked}>{left}</tspan>{tail}</text>'
        f'<text x="{column + 26:.0f}" y="{y}">→ {head}'
        f'<tspan fill="#067647" {marked}>{right}</tspan>{tail}</text>'
        f'<text x="{2 * column + 66:.0f}" y="{y}" fill="#57606a">rule {left} → {right}</text>'
    )


def draw(test: str, output: bytes) -> str:
    meant, typed, rules = parse(test)
    chain = shortest_chain(meant, typed, rules)
    column = LETTER_WIDTH * max(map(len, [meant, typed, *chain]))
    rows = [
        error_row(old, new, rules, column, 66 + ROW_HEIGHT * row)
        for row, (old, new) in enumerate(pairwise(chain))
    ]
    if not rows:
        note = "The words are the same." if chain else "No chain of up to four errors exists."
        rows = [f'<text x="16" y="66">{note}</text>']
    printed = escape(ascii(output.strip()[:16].decode(errors="replace"))[1:-1][:16]) or "nothing"
    width, height = max(round(2 * column) + 280, 440), 56 + ROW_HEIGHT * len(rows)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-size="16" fill="#1f2328">'
        '<rect width="100%" height="100%" fill="#fff"/><text x="16" y="30" '
        f'font-family="sans-serif">The answer is {len(chain) - 1}. You printed {printed}.</text>'
        f'<g font-family="monospace">{"".join(rows)}</g></svg>'
    )


if __name__ == "__main__":
    picture = draw(Path(sys.argv[1]).read_text(), sys.stdin.buffer.read())
    Path(sys.argv[3], "teamimage.svg").write_text(picture, encoding="utf-8")
