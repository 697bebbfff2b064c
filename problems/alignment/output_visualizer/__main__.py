"""Draws every pair's posterior probability, and marks the pair that was asked about."""

import sys
from html import escape
from pathlib import Path

import numpy as np
from reference import Reals, parse, posteriors

LEFT, TOP, SIDE = 64, 104, 400
MAX_CELLS = 100


def pooled(probabilities: Reals) -> Reals:
    """Long texts share cells. A cell shows its largest value, so that the ridge stays visible."""
    for axis, size in enumerate(probabilities.shape):
        cells = min(size, MAX_CELLS)
        probabilities = np.maximum.reduceat(probabilities, np.arange(cells) * size // cells, axis)
    return probabilities


def heat_map(cells: Reals, width: int, height: int) -> str:
    across, down = width / cells.shape[1], height / cells.shape[0]
    parts = []
    for i, j in np.argwhere(cells >= 0.005):
        x, y, value = j * across, i * down, cells[i, j]
        parts.append(
            f'<rect x="{x:.1f}" y="{y:.1f}" width="{across:.1f}" height="{down:.1f}" '
            f'fill="#1d4ed8" opacity="{value:.3f}"/>'
        )
        if across >= 40 and down >= 20:
            parts.append(
                f'<text x="{x + across / 2:.0f}" y="{y + down / 2 + 4:.0f}" text-anchor="middle" '
                f'fill="{"#fff" if value > 0.7 else "#000"}">{value:.2f}</text>'
            )
    return "".join(parts)


def axes(sources: int, targets: int, width: int, height: int) -> str:
    parts = [
        f'<rect width="{width}" height="{height}" fill="none" stroke="#8c959f"/>'
        '<text y="-26">Target sentence</text>'
        '<text transform="rotate(-90)" y="-44" text-anchor="end">Source sentence</text>'
    ]
    parts += [
        f'<text x="-6" y="{(i + 0.5) * height / sources + 4:.0f}" text-anchor="end">{i + 1}</text>'
        for i in np.linspace(0, sources - 1, min(sources, 8), dtype=int)
    ]
    parts += [
        f'<text x="{(j + 0.5) * width / targets:.0f}" y="-7" text-anchor="middle">{j + 1}</text>'
        for j in np.linspace(0, targets - 1, min(targets, 8), dtype=int)
    ]
    return "".join(parts)


def draw(test: str, output: bytes) -> str:
    steps, j, k = parse(test)
    probabilities = posteriors(steps)
    sources, targets = probabilities.shape
    width, height = min(SIDE, 64 * targets), min(SIDE, 64 * sources)
    across, down = max(width / targets, 12), max(height / sources, 12)
    printed = escape(ascii(output.strip()[:16].decode(errors="replace"))[1:-1][:16]) or "nothing"
    bottom = TOP + max(height, 110) + 16
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="540" height="{bottom}" '
        f'viewBox="0 0 540 {bottom}" font-family="sans-serif" font-size="13" fill="#1f2328">'
        '<rect width="100%" height="100%" fill="#fff"/><text x="12" y="26" font-size="16">'
        f"The answer is {probabilities[j, k]:.6f}. You printed {printed}.</text>"
        '<text x="12" y="48" fill="#57606a">'
        f"White is probability 0, and full blue is 1. The red frame is pair {j + 1}, {k + 1}."
        f'</text><g transform="translate({LEFT} {TOP})">'
        f"{heat_map(pooled(probabilities), width, height)}{axes(sources, targets, width, height)}"
        f'<rect x="{(k + 0.5) * width / targets - across / 2:.1f}" width="{across:.1f}" '
        f'y="{(j + 0.5) * height / sources - down / 2:.1f}" height="{down:.1f}" '
        'fill="none" stroke="#d92d20" stroke-width="2.5"/></g></svg>'
    )


if __name__ == "__main__":
    picture = draw(Path(sys.argv[1]).read_text(), sys.stdin.buffer.read())
    Path(sys.argv[3], "teamimage.svg").write_text(picture, encoding="utf-8")
