"""Draws a run from its trace: the plays per machine in the first game, and the regret curves."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

WIDTH, HEIGHT = 720, 500
LEFT, RIGHT = 52, 520
INK, MUTED, GRID = "#171c26", "#565f70", "#dfe3ea"
OURS, OURS_PALE, TRUTH = "#4f46e5", "#c7c9fa", "#c2570c"
BASELINE_COLOURS = ("#c2570c", "#0d8577", "#be2a7c", "#5f7d0b", "#0672b4")
LINE_HEIGHT = 16

Curve = list[tuple[int, float]]


@dataclass
class Run:
    steps: int = 1
    curves: dict[str, Curve] = field(default_factory=dict)
    ours: Curve = field(default_factory=lambda: [(0, 0.0)])
    games: int = 0
    # Of the first game.
    bars: dict[str, list[float]] = field(default_factory=dict)


def read_run(trace: Path) -> Run:
    run = Run()
    # The last piece is empty, or a line that was cut short when the run was stopped.
    for event in map(json.loads, trace.read_text().split("\n")[:-1]):
        if event["event"] == "start":
            run.steps, baselines = event["steps"], event["baselines"]
            for name, values in baselines["curves"].items():
                run.curves[name] = [(0, 0.0), *zip(baselines["steps"], values, strict=True)]
        run.games += event["event"] == "episode"
        if event["event"] == "frame":
            run.ours.append((run.ours[-1][0] + len(event["moves"]), event["curve"]))
        if run.games == 1:
            run.bars.update(event.get("bars", {}))
    return run


def text(x: float, y: float, words: object, fill: str = MUTED, extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{fill}" {extra}>{escape(str(words))}</text>'


def axis_end(highest: float) -> int:
    """The next round number whose half is whole."""
    ends = (digit * 10**power for power in range(5) for digit in (2, 4, 6, 8, 10))
    return next(end for end in ends if end >= highest)


def axes(title: str, top: int, bottom: int, highest: float) -> Iterator[str]:
    yield text(LEFT, top - 16, title, INK, 'font-size="14" font-weight="600"')
    for share in (0, 0.5, 1):
        y = bottom - share * (bottom - top)
        yield f'<path d="M{LEFT} {y}H{RIGHT}" stroke="{GRID}"/>'
        yield text(LEFT - 6, y + 4, f"{share * highest:g}", extra='text-anchor="end"')


def machines(run: Run, top: int, bottom: int) -> Iterator[str]:
    plays, wins = run.bars.get("Plays", [0]), run.bars.get("Wins", [0])
    highest, pitch = axis_end(max(plays)), (RIGHT - LEFT) / len(plays)
    yield from axes(f"Plays per machine, game 1 of {run.games}", top, bottom, highest)
    for counts, fill in ((plays, OURS_PALE), (wins, OURS)):
        for machine, count in enumerate(counts):
            height = count / highest * (bottom - top)
            yield (
                f'<rect x="{LEFT + (machine + 0.15) * pitch:.1f}" y="{bottom - height:.1f}"'
                f' width="{0.7 * pitch:.1f}" height="{height:.1f}" fill="{fill}"/>'
            )
    for machine, chance in enumerate(run.bars.get("Win probability", [])):
        x, y = LEFT + (machine + 0.5) * pitch, bottom - chance * (bottom - top)
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{min(4, pitch / 2):.1f}" fill="{TRUTH}"/>'
    for machine in range(0, len(plays), -(-len(plays) // 20)):
        x = LEFT + (machine + 0.5) * pitch
        yield text(x, bottom + LINE_HEIGHT, machine + 1, extra='text-anchor="middle"')
    keys = ((OURS_PALE, "Losses"), (OURS, "Wins"), (TRUTH, "Win probability (0 to 1)"))
    for row, (fill, name) in enumerate(keys):
        y = top + 4 + row * LINE_HEIGHT
        yield f'<circle cx="{RIGHT + 14}" cy="{y - 4}" r="5" fill="{fill}"/>'
        yield text(RIGHT + 24, y, name)


def regret(run: Run, top: int, bottom: int) -> Iterator[str]:
    lines = [*zip(run.curves, run.curves.values(), BASELINE_COLOURS, strict=False)]
    lines.append(("This run", run.ours, OURS))
    highest = axis_end(max(curve[-1][1] for _, curve, _ in lines))
    yield from axes("Regret as the tokens are spent", top, bottom, highest)
    yield text(LEFT, bottom + LINE_HEIGHT, 0)
    yield text(RIGHT, bottom + LINE_HEIGHT, run.steps, extra='text-anchor="end"')

    def place(step: float, value: float) -> tuple[float, float]:
        return LEFT + step / run.steps * (RIGHT - LEFT), bottom - value / highest * (bottom - top)

    label_y = float(bottom + LINE_HEIGHT)
    for name, curve, colour in sorted(lines, key=lambda line: line[1][-1][1]):
        points = " ".join("{:.1f},{:.1f}".format(*place(*point)) for point in curve)
        width = 3 if curve is run.ours else 1.3
        yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}"/>'
        label_y = min(label_y - LINE_HEIGHT, place(*curve[-1])[1] + 4)
        yield text(RIGHT + 8, label_y, f"{curve[-1][1]:.1f} {name}", colour)


def main() -> None:
    feedback = Path(sys.argv[3])
    run = read_run(feedback / "trace.jsonl")
    (feedback / "teamimage.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
        ' font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="#fff"/>'
        + "".join([*machines(run, 40, 180), *regret(run, 270, 470)])
        + "</svg>\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
