"""Writes trace.jsonl, from which Arena draws a run and the visualiser makes its picture."""

import json
from pathlib import Path

from games import Game

PLAYS, WINS, TRUTH = "Plays", "Wins", "Win probability"
HINT = (
    "Each machine wins with a hidden probability of its own. Find the best one, and waste as few"
    " tokens as you can on the others. Click a machine, or press its number."
)


class Recorder:
    """A test may hold thousands of games, so their events skip json.dumps: a list of numbers
    prints as JSON by itself, in a third of the time."""

    def __init__(self, path: Path, steps: list[int], baselines: dict[str, list[float]]) -> None:
        self.file = path.open("a", encoding="utf-8")
        self.flush = self.file.flush
        self._write(
            event="start",
            steps=steps[-1],
            item="Machine",
            hint=HINT,
            signs={"1": {"symbol": "★", "tone": "good"}, "0": {"symbol": "✕", "tone": "bad"}},
            curve="Regret",
            goal="min",
            baselines={"steps": steps, "curves": baselines},
        )

    def episode(self, number: int, game: Game) -> None:
        machines = list(range(1, game.machines + 1))
        self.file.write(
            f'{{"event":"episode","title":"Game {number}","steps":{game.tokens},'
            f'"facts":{{"Tokens":{game.tokens},"Prior":"Beta({game.alpha}, {game.beta})"}},'
            f'"labels":{machines},"buttons":{machines}}}\n'
        )

    def frame(
        self, moves: list[int], replies: list[int], plays: list[int], wins: list[int], regret: float
    ) -> None:
        self.file.write(
            f'{{"event":"frame","moves":{moves},"replies":{replies},'
            f'"bars":{{"{PLAYS}":{plays},"{WINS}":{wins}}},"curve":{regret:.3f}}}\n'
        )

    def reveal(self, game: Game) -> None:
        self.file.write(f'{{"event":"reveal","bars":{{"{TRUTH}":{game.probabilities}}}}}\n')

    def end(self, facts: dict[str, float]) -> None:
        self._write(event="end", facts=facts)

    def _write(self, **event: object) -> None:
        self.file.write(json.dumps(event) + "\n")
        self.flush()
