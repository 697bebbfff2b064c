"""Draws the confusion table, and the chains fitted to the true labels and to the given ones."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from reference import Labels, Reals, pair_counts, parse

SIDE = 250
COLOURS = "#1d4ed8", "#c2410c"


def confusion_table(table: NDArray[np.int64], names: list[str]) -> str:
    parts = [
        f'<text x="{160 + 110 * column}" y="58">{heading}</text>'
        for column, heading in enumerate([f"Your {names[0]}", f"Your {names[1]}", "No valid label"])
    ]
    for (chain, column), count in np.ndenumerate(table):
        x, y = 106 + 110 * column, 66 + 32 * chain
        colour = "#f3f4f6" if not count else "#bbf7d0" if chain == column else "#fecaca"
        parts.append(
            f'<rect x="{x}" y="{y}" width="108" height="30" fill="{colour}"/>'
            f'<text x="{x + 54}" y="{y + 20}">{count}</text>'
        )
    parts.append('<text x="64" y="86">Chain A</text><text x="64" y="118">Chain B</text>')
    return "".join(parts)


def chain_map(title: str, letters: str, counts: Reals, column: int, row: int) -> str:
    seen = counts.sum(axis=0)
    chain = seen / seen.sum(axis=1, keepdims=True).clip(1)
    cell = SIDE / len(chain)
    parts = [f'<text x="{SIDE / 2}" y="-22" font-size="13">{title}</text>']
    for index, symbol in enumerate("•" + letters):
        middle = (index + 0.5) * cell
        parts.append(
            f'<text x="{middle:.1f}" y="-5">{symbol}</text>'
            f'<text x="-9" y="{middle + 3:.1f}">{symbol}</text>'
        )
    # The square root keeps a large alphabet's small probabilities visible.
    parts += [
        f'<rect x="{y * cell:.1f}" y="{x * cell:.1f}" width="{cell:.1f}" height="{cell:.1f}" '
        f'fill="{COLOURS[column]}" opacity="{chain[x, y] ** 0.5:.2f}"/>'
        for x, y in np.argwhere(chain > 0.002)
    ]
    return (
        f'<g transform="translate({40 + 290 * column} {210 + 304 * row})" '
        f'font-size="{min(cell, 13):.0f}">{"".join(parts)}'
        f'<rect width="{SIDE}" height="{SIDE}" fill="none" stroke="#8c959f"/></g>'
    )


def draw(test: str, answer: str, output: bytes) -> str:
    letters, strings = parse(test)
    counts = pair_counts(letters, strings)
    tokens = [*output.split(maxsplit=len(strings)), *[b""] * len(strings)][: len(strings)]
    true: list[Labels] = [np.array(answer.split()) == name for name in "01"]
    given: list[Labels] = [np.array([token == name for token in tokens]) for name in (b"0", b"1")]
    names = ["0", "1"]
    table = np.array([[np.sum(a & b) for b in (*given, ~given[0] & ~given[1])] for a in true])
    if table[0, 1] + table[1, 0] > table.trace():
        given, names, table = given[::-1], names[::-1], table[:, [1, 0, 2]]
    parts = [confusion_table(table, names)]
    for column, chain in enumerate("AB"):
        parts.append(chain_map(f"Chain {chain}", letters, counts[true[column]], column, 0))
        parts.append(chain_map(f"Your {names[column]}", letters, counts[given[column]], column, 1))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="780" viewBox="0 0 600 780" '
        'font-family="sans-serif" font-size="13" fill="#1f2328">'
        '<rect width="100%" height="100%" fill="#fff"/><text x="12" y="26" font-size="16">'
        f"{table.trace()} of {len(strings)} labels are right, and 80% are needed.</text>"
        '<text x="12" y="158" fill="#57606a">Darker: the column follows the row more often. '
        f'• is the start or the stop.</text><g text-anchor="middle">{"".join(parts)}</g></svg>'
    )


if __name__ == "__main__":
    test, answer = (Path(name).read_text() for name in sys.argv[1:3])
    picture = draw(test, answer, sys.stdin.buffer.read())
    Path(sys.argv[3], "teamimage.svg").write_text(picture, encoding="utf-8")
