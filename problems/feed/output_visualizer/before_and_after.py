"""Draws the ranked items, the program's feed and the best feed, around their first difference."""

import sys
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

SHOWN = 14
LEFT, STEP = 90, 48
RANKED_Y, GIVEN_Y, BEST_Y = 46, 156, 216
COLOURS = "#bfdbfe", "#fde68a", "#bbf7d0", "#fbcfe8", "#ddd6fe", "#fed7aa", "#a5f3fc", "#d9d9d9"

# None stands for a token that is not an item's number.
Feed = Sequence[int | None]


def row(name: str, y: int, feed: Feed, types: list[int], colours: dict[int, str]) -> str:
    parts = [f'<text x="12" y="{y + 27}" text-anchor="start">{name}</text>']
    for place, item in enumerate(feed[:SHOWN]):
        x = LEFT + STEP * place
        number, kind, colour = "?", "", "#eee"
        if item is not None:
            number, kind = str(item), f"t{types[item]}"
            colour = colours.setdefault(types[item], COLOURS[len(colours) % len(COLOURS)])
        parts.append(
            f'<rect x="{x}" y="{y}" width="44" height="44" rx="6" fill="{colour}"/>'
            f'<text x="{x + 22}" y="{y + 20}">{number}</text>'
            f'<text x="{x + 22}" y="{y + 36}" font-size="10">{kind}</text>'
        )
    if len(feed) > SHOWN:
        parts.append(f'<text x="{LEFT + STEP * SHOWN + 8}" y="{y + 27}">…</text>')
    return "".join(parts)


def draw(types: list[int], best: list[int], output: bytes) -> str:
    given = [
        int(token) if len(token) < 7 and token.isdigit() and int(token) < len(types) else None
        for token in output.split(maxsplit=len(types))
    ]
    pairs = enumerate(zip_longest(given, best, fillvalue=-1))
    wrong = next((place for place, (mine, right) in pairs if mine != right), None)
    start = 0 if wrong is None or wrong < SHOWN else wrong - SHOWN // 2
    ranked = range(start, len(types))
    colours: dict[int, str] = {}
    parts = [
        row("Ranked", RANKED_Y, ranked, types, colours),
        row("Your feed", GIVEN_Y, given[start:], types, colours),
        row("Best feed", BEST_Y, best[start:], types, colours),
    ]
    parts += [
        f'<path d="M{LEFT + 22 + STEP * (item - start)} {RANKED_Y + 46}'
        f'L{LEFT + 22 + STEP * place} {GIVEN_Y - 2}" stroke="#6e7781"/>'
        for place, item in enumerate(given[start : start + SHOWN])
        if item is not None and item in ranked[:SHOWN]
    ]
    title = "Your feed is the best one."
    if wrong is not None:
        title = f"Your feed first differs from the best at position {wrong}."
        parts.append(
            f'<rect x="{LEFT + STEP * (wrong - start) - 2}" y="{GIVEN_Y - 2}" width="48" '
            'height="108" rx="8" fill="none" stroke="#b42318" stroke-width="2"/>'
        )
    width = max(LEFT + STEP * min(len(types) + 1, SHOWN) + 24, 480)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="296" '
        f'viewBox="0 0 {width} 296" font-family="sans-serif" font-size="13" fill="#1f2328">'
        '<rect width="100%" height="100%" fill="#fff"/>'
        f'<text x="12" y="28" font-size="16">{title}</text>'
        f'<text x="12" y="284" fill="#57606a">Items and their types (t), from position {start}.'
        f'</text><g text-anchor="middle">{"".join(parts)}</g></svg>'
    )


if __name__ == "__main__":
    test, answer = (list(map(int, Path(name).read_text().split())) for name in sys.argv[1:3])
    picture = draw(test[2:], answer, sys.stdin.buffer.read())
    Path(sys.argv[3], "teamimage.svg").write_text(picture, encoding="utf-8")
