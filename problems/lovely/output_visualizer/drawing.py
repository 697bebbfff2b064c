"""The state graph beside the table of words, as SVG. Points of the plane are complex numbers."""

import cmath
from collections.abc import Iterator
from html import escape

from scoring import BadOutput, Chain, Task, probabilities, read_chain, read_task, score

COLOURS = {
    "a": "#c2362b",
    "b": "#a85f00",
    "c": "#1f7a3a",
    "d": "#0b7285",
    "e": "#3353c4",
    "f": "#9332a8",
}
INK, MUTED, PALE = "#1b1f27", "#5b6472", "#dde2ea"
WIDTH, HEIGHT = 920, 660
CENTRE, RING, NODE = 265 + 335j, 200, 19
LABELLED_PERCENTAGE = 25
ROW_HEIGHT, BAR_WIDTH = 16.5, 90


def picture(test: str, output: bytes) -> str:
    task = read_task(test)
    try:
        chain = read_chain(output, task.states)
    except BadOutput as fault:
        return svg(80, text(16 + 30j, "No chain to draw", size=18), text(16 + 58j, str(fault)))
    chances = probabilities(task, chain)
    heading = f"Score {score(task, chances):,} of {sum(task.points.values()):,} points"
    legend = (
        f"Thicker arrows are likelier moves; those of {LABELLED_PERCENTAGE}% or more are labelled."
    )
    return svg(
        HEIGHT,
        text(16 + 30j, heading, size=20),
        *state_graph(chain),
        text(16 + 626j, legend, MUTED),
        text(16 + 644j, "The ringed state is the start.", MUTED),
        *word_table(task, chances),
    )


def svg(height: int, *parts: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif">'
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>{"".join(parts)}</svg>\n'
    )


def text(
    at: complex, content: str, colour: str = INK, size: int = 13, anchor: str = "start"
) -> str:
    return (
        f'<text x="{at.real:.1f}" y="{at.imag:.1f}" fill="{colour}" font-size="{size}" '
        f'text-anchor="{anchor}">{escape(content)}</text>'
    )


def circle(at: complex, radius: float, fill: str, stroke: str = "none") -> str:
    return (
        f'<circle cx="{at.real:.1f}" cy="{at.imag:.1f}" r="{radius}" fill="{fill}" '
        f'stroke="{stroke}"/>'
    )


def coordinates(*points: complex) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def arrow(source: complex, target: complex, percentage: int, colour: str) -> tuple[str, complex]:
    """A curve that bends to its own side, clear of the opposite move, and its label's place."""
    if source == target:
        outwards = unit(source - CENTRE)
        first, second = (source + 72 * outwards * cmath.rect(1, turn) for turn in (-0.5, 0.5))
    else:
        bent = (source + (target - source) * (along + 0.08j) for along in (0.35, 0.65))
        # Drawn towards the centre, so as to pass inside the states in between.
        first, second = (point + 0.12 * (CENTRE - point) for point in bent)
    start = source + NODE * unit(first - source)
    back = unit(second - target)
    tip = target + (NODE + 2) * back
    width = 0.6 + percentage / 22
    head = 6 + 1.4 * width
    end = tip + head * back
    wing = 0.45j * head * back
    shape = (
        f'<g opacity="{min(0.9, 0.25 + percentage / 50):.2f}">'
        f'<path d="M{coordinates(start)} C{coordinates(first, second, end)}" fill="none" '
        f'stroke="{colour}" stroke-width="{width:.1f}"/>'
        f'<polygon points="{coordinates(tip, end + wing, end - wing)}" fill="{colour}"/></g>'
    )
    # The curve's point at 0.4, since long arrows all cross near their middles.
    return shape, 0.216 * start + 0.432 * first + 0.288 * second + 0.064 * end


def state_graph(chain: Chain) -> Iterator[str]:
    count = len(chain.letters)
    places = [CENTRE - 1j * cmath.rect(RING, cmath.tau * state / count) for state in range(count)]
    labels = []
    for source, letter, row in zip(places, chain.letters, chain.percentages, strict=True):
        for target, percentage in zip(places, row, strict=True):
            if percentage:
                shape, at = arrow(source, target, percentage, COLOURS[letter])
                yield shape
                if percentage >= LABELLED_PERCENTAGE:
                    labels.append(circle(at, 10, "#fff"))
                    labels.append(text(at + 4j, str(percentage), COLOURS[letter], 12, "middle"))
    yield from labels
    yield circle(places[0], NODE + 3, "none", INK)
    for state, (at, letter) in enumerate(zip(places, chain.letters, strict=True)):
        yield circle(at, NODE, COLOURS[letter])
        yield text(at + 1j, letter, "#fff", 17, "middle")
        yield text(at + 14j, str(state), "#fff", 10, "middle")


def bar(at: complex, share: float, colour: str) -> str:
    return (
        f'<rect x="{at.real}" y="{at.imag - 10}" width="{BAR_WIDTH * share:.1f}" height="11" '
        f'fill="{colour}"/>'
    )


def word_table(task: Task, chances: dict[str, float]) -> Iterator[str]:
    """Bars share one scale: the pale part is what a word is worth, the dark part what it earns."""
    yield text(540 + 30j, "Word", MUTED)
    for right, title in ((694, "Chance"), (846, "Earned"), (904, "Worth")):
        yield text(right + 30j, title, MUTED, anchor="end")
    most = max(task.points.values())
    for row, (word, points) in enumerate(sorted(task.points.items(), key=lambda item: -item[1])):
        y = 1j * (54 + ROW_HEIGHT * row)
        chance = chances[word]
        colour = INK if chance >= 0.05 else MUTED
        yield f'<g font-family="monospace">{text(540 + y, word, colour)}</g>'
        yield text(694 + y, f"{chance:.1%}", colour, anchor="end")
        yield bar(704 + y, points / most, PALE)
        yield bar(704 + y, chance * points / most, COLOURS["e"])
        yield text(846 + y, f"{chance * points:,.0f}", colour, anchor="end")
        yield text(904 + y, f"{points:,}", colour, anchor="end")
