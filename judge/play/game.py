"""Carries one game's lines between Redis and its interactor, within the limits of a game."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from redis.asyncio import Redis

from judge.grading.recording import Recording
from judge.play import protocol
from judge.play.protocol import Ended, Reply, Said, Traced
from judge.play.table import Table
from judge.play.trace import without_spoilers
from judge.results import LiveLines, Verdict

log = logging.getLogger(__name__)

FAULT = "The judge could not run this game. The fault is ours, and has been logged."
CHUNK_BYTES = 1 << 16
# An interactor traces a move just after it replies, and now and then at other times.
TRACE_DELAY_SECONDS, TRACE_POLL_SECONDS = 0.008, 0.2


class Game:
    def __init__(
        self, table: Table, redis: Redis, game: str, send: Callable[[Reply], Awaitable[None]]
    ) -> None:
        self._table = table
        self._redis = redis
        self._moves_key = protocol.moves_key(game)
        self._send = send
        self._trace: list[str] = []
        self._recording = Recording(game, detailed=False, watch=self._keep_trace)
        self._spoke = asyncio.Event()
        self._interactor_ended = asyncio.Event()

    async def play(self) -> Ended:
        loop = asyncio.get_running_loop()
        replies = asyncio.StreamReader()
        reading, _ = await loop.connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(replies), self._table.replies
        )
        moves, _ = await loop.connect_write_pipe(asyncio.Protocol, self._table.moves)
        ending = self._table.interactor.fileno()
        loop.add_reader(ending, self._note_end, ending)
        await self._send(Said(()))
        sides = [self._pass_replies(replies), self._pass_moves(moves), self._pass_trace(moves)]
        tasks = [asyncio.create_task(side) for side in sides]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            loop.remove_reader(ending)
            reading.close()
            if not moves.is_closing() or moves.get_write_buffer_size():
                moves.abort()

    def _note_end(self, descriptor: int) -> None:
        asyncio.get_running_loop().remove_reader(descriptor)
        self._interactor_ended.set()

    async def _pass_replies(self, replies: asyncio.StreamReader) -> Ended:
        unfinished, total = b"", 0
        while chunk := await replies.read(CHUNK_BYTES):
            total += len(chunk)
            if total > protocol.GAME_BYTES:
                return Ended(None, "The interactor has said more than one game allows.")
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            await self._say(lines)
        await self._say([unfinished] if unfinished else [])
        await self._interactor_ended.wait()
        return await self._rule()

    async def _say(self, lines: list[bytes]) -> None:
        if lines:
            await self._send(Said(tuple(line.decode(errors="replace") for line in lines)))
            self._spoke.set()

    async def _rule(self) -> Ended:
        ruling = await asyncio.to_thread(self._table.ruling)
        if ruling.verdict == Verdict.JE:
            log.error("An interactor failed in a game: %s", ruling.judge_message)
            return Ended(None, FAULT)
        self._recording.update(self._table.interactor.feedback)
        score = None if ruling.score is None else float(ruling.score)
        return Ended(ruling.verdict, ruling.team_message, score, tuple(self._trace))

    async def _pass_moves(self, moves: asyncio.WriteTransport) -> Ended:
        began = moved = time.monotonic()
        while (move := await protocol.pop(self._redis, self._moves_key)) != protocol.HANG_UP:
            now = time.monotonic()
            if move == protocol.END_OF_MOVES:
                moves.close()
            elif move and not moves.is_closing():
                moves.write(move)
                moved = now
            if now - moved > protocol.IDLE_SECONDS:
                return Ended(None, f"No move came for {protocol.IDLE_SECONDS} s. Did you flush?")
            if now - began > protocol.GAME_SECONDS:
                return Ended(None, f"A game may last {protocol.GAME_SECONDS // 60} minutes.")
        return Ended(None, "The player has left.")

    async def _pass_trace(self, moves: asyncio.WriteTransport) -> Ended:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._spoke.wait(), TRACE_POLL_SECONDS)
            await asyncio.sleep(TRACE_DELAY_SECONDS)
            self._spoke.clear()
            seen = len(self._trace)
            self._recording.update(self._table.interactor.feedback)
            events = list(filter(None, map(without_spoilers, self._trace[seen:])))
            if events:
                await self._send(Traced(tuple(msgspec.json.encode(e).decode() for e in events)))
            # An interactor may wait for the program to exit, which a person never does.
            if any(event["event"] == "end" for event in events):
                moves.close()

    def _keep_trace(self, new: LiveLines) -> None:
        self._trace += new.lines
