"""The interactor: plays a test's games with the program, then judges its regret."""

import json
import os
import sys
from collections.abc import Iterator
from operator import mul
from pathlib import Path

import rules
from games import COIN_RANGE, Game, checkpoints, read_games
from recorder import Recorder

ACCEPT, REJECT = 42, 43
LONGEST_LINE = 1 << 16
REPLIES = (b"0\n", b"1\n")


class RejectedError(Exception):
    """Says why, in words that reveal nothing of the test."""


def read_words() -> Iterator[bytes]:
    while line := sys.stdin.buffer.readline(LONGEST_LINE):
        yield from line.split()


def send(data: bytes) -> None:
    """Whether a program that leaves has closed its input yet is a race, so only its moves count."""
    try:  # noqa: SIM105 (contextlib.suppress would cost more than the rest of a move)
        os.write(1, data)
    except BrokenPipeError:
        pass


def bad_move(word: bytes, game: Game) -> RejectedError:
    if not word:
        return RejectedError("The program stopped before it had spent every token.")
    return RejectedError(f"A move must be a machine's number, from 1 to M = {game.machines}.")


class Casino:
    def __init__(self, marks: list[int], recorder: Recorder) -> None:
        self.words = read_words()
        self.recorder = recorder
        self.marks = iter(marks)
        self.until_mark = marks[0]
        self.last_mark = next(self.marks)
        self.regrets: list[float] = []
        self.earlier_regret = 0.0

    def play(self, game: Game) -> None:
        tokens, words = game.tokens, self.words
        coins = game.coins()
        odds = [COIN_RANGE * p for p in game.probabilities]
        best = max(game.probabilities)
        gaps = [best - p for p in game.probabilities]
        machine_of = {b"%d" % (machine + 1): machine for machine in range(game.machines)}
        plays, wins = [0] * game.machines, [0] * game.machines

        self.recorder.episode(len(self.regrets) + 1, game)
        if not self.regrets:
            self.recorder.flush()
        send(f"{tokens} {game.machines}\n{game.alpha} {game.beta}\n".encode())
        left, regret = tokens, 0.0
        while left:
            stretch = min(left, self.until_mark)
            moves, replies = [], []
            for _ in range(stretch):
                word = next(words, b"")
                machine = machine_of.get(word)
                if machine is None:
                    raise bad_move(word, game)
                won = 1 if coins[machine * tokens + plays[machine]] < odds[machine] else 0
                send(REPLIES[won])
                plays[machine] += 1
                wins[machine] += won
                moves.append(machine + 1)
                replies.append(won)
            left -= stretch
            regret = sum(map(mul, plays, gaps))
            self.recorder.frame(moves, replies, plays, wins, self.earlier_regret + regret)
            self.advance(stretch)
        self.recorder.reveal(game)
        self.regrets.append(regret)
        self.earlier_regret += regret

    def advance(self, steps: int) -> None:
        self.until_mark -= steps
        if not self.until_mark:
            self.recorder.flush()
            mark = next(self.marks, self.last_mark)
            self.until_mark, self.last_mark = mark - self.last_mark, mark

    def close(self) -> None:
        send(b"0 0\n")
        if next(self.words, None) is not None:
            raise RejectedError("The program went on printing after the last game.")


def judge(games: list[Game], answer: Path, feedback: Path) -> str:
    stored = json.loads(answer.read_bytes())
    marks = checkpoints(games)
    recorder = Recorder(feedback / "trace.jsonl", marks, stored["curves"])
    casino = Casino(marks, recorder)
    with recorder.file:
        for game in games:
            casino.play(game)
        regret, sampler_regret = sum(casino.regrets), sum(stored["sampler_regrets"])
        evidence = rules.evidence(
            casino.regrets, stored["sampler_regrets"], (game.tokens for game in games)
        )
        rejected = evidence >= rules.EVIDENCE_LIMIT
        score = 0 if rejected else rules.score(regret, sampler_regret)
        recorder.end({"Regret": round(regret, 2), "Score": round(score, 1)})
        casino.close()
    (feedback / "judgemessage.txt").write_text(
        f"R = {regret:.2f}, J = {sampler_regret:.2f}, W = 10^{evidence:.1f}\n"
    )
    if rejected:
        raise RejectedError("The program plays significantly worse than Thompson sampling.")
    return f"{score:.4f}"


def main() -> int:
    test, answer, feedback = map(Path, sys.argv[1:4])
    try:
        score = judge(read_games(test.read_text()), answer, feedback)
    except RejectedError as reason:
        for name in ("teammessage.txt", "judgemessage.txt"):
            with (feedback / name).open("a") as message:
                print(reason, file=message)
        return REJECT
    (feedback / "score.txt").write_text(score + "\n")
    return ACCEPT


if __name__ == "__main__":
    sys.exit(main())
