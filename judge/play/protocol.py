"""What passes between the site and a host, and the limits of a game."""

from typing import Any

import msgspec
from msgspec.structs import replace
from redis.asyncio import Redis

from judge.jobs.base import for_running, named_files
from judge.problem import MIB, Problem, Record
from judge.redis_keys import DEALS_KEY
from judge.results import Verdict
from judge.store import EMPTY, Hash, Store

GAMES_PER_HOST = 32
# A classroom may share one address, so this is generous, and still leaves room for others.
GAMES_PER_PLAYER = 24
IDLE_SECONDS = 180
GAME_SECONDS = 20 * 60
# In each direction.
GAME_BYTES = MIB
DEAL_BYTES = 16 * MIB

PULSE_SECONDS = 2
# Shorter than the Redis client's socket timeout.
POP_SECONDS = 2
KEPT_SECONDS = 60

# A move is a line with its newline, so these two cannot be mistaken for one.
END_OF_MOVES, HANG_UP = b"end", b"gone"


class Deal(Record, frozen=True):
    """Self-contained: a host has no other way to the site's files."""

    game: str
    player: str
    problem: Problem
    files: dict[Hash, bytes]
    seed: int


class Pulse(Record, frozen=True, tag=True):
    """The host is still there."""


class Said(Record, frozen=True, tag=True):
    """The interactor's lines. The first of these has none, and means that the game is on."""

    lines: tuple[str, ...]


class Traced(Record, frozen=True, tag=True):
    """New lines of the trace, less what would give the game away."""

    lines: tuple[str, ...]


class Ended(Record, frozen=True, tag=True, omit_defaults=False):
    # None if the game was stopped before the interactor could rule.
    verdict: Verdict | None
    message: str = ""
    score: float | None = None
    # All of it, now that nothing is left to hide.
    trace: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        verdict = self.verdict and f"{self.verdict.label}."
        score = None if self.score is None else f"Score {self.score:.10g}."
        return " ".join(filter(None, (verdict, score, self.message)))


Reply = Pulse | Said | Traced | Ended


def moves_key(game: str) -> str:
    return f"{DEALS_KEY}:{game}:moves"


def replies_key(game: str) -> str:
    return f"{DEALS_KEY}:{game}:replies"


async def push(redis: Redis, key: str, content: bytes) -> None:
    """The list expires, so that nothing is left of a game whose other side has gone."""
    pipeline = redis.pipeline(transaction=False)
    pipeline.lpush(key, content)
    pipeline.expire(key, KEPT_SECONDS)
    await pipeline.execute()


async def pop(redis: Redis, key: str) -> bytes | None:
    popped: Any = await redis.brpop([key], POP_SECONDS)
    return popped[1] if popped else None


def for_play(problem: Problem) -> Problem | None:
    """What a game needs of a problem, if it can be played: fresh games, or else its samples."""
    samples = () if problem.play else tuple(t for t in problem.samples if t.input != EMPTY)
    if not problem.interactive or problem.multi_pass or not (problem.play or samples):
        return None
    answering = problem.reference if problem.play and problem.answers == "reference" else None
    wanted = problem.play and problem.play.generator
    return replace(
        for_running(problem),
        tests=samples,
        submissions=tuple(jury for jury in problem.submissions if jury.name == answering),
        generators={name: made for name, made in problem.generators.items() if name == wanted},
        visualizer=None,
    )


def files_of(problem: Problem, store: Store) -> dict[Hash, bytes] | None:
    """None if they are too large to send."""
    named = [digest for digest in named_files(msgspec.json.encode(problem)) if digest in store]
    if sum(map(store.size, named)) > DEAL_BYTES:
        return None
    return {digest: store.read(digest) for digest in named}
