"""Keeps the live tables, on a thread of the coordinator so that a rebuild delays no verdict.

It keeps a table for each contest that is running or being watched. News only says what to read
again, so hearing it twice is harmless; and everything here can be rebuilt, so any error just
starts it afresh. Once a second it also looks for what changes without news: a contest's start,
its problems, a reference total, a ghost's next submission, a snapshot lost from Redis.
"""

import logging
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from django.db import connection
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from arena.contests.models import Contest
from arena.dispatch.signals import elected
from arena.standings import news, shelf
from arena.standings.live_contest import LiveContest

log = logging.getLogger(__name__)

FRAME_SECONDS = 0.25
SWEEP_SECONDS = 1
HEARTBEAT_SECONDS = 5
# Beyond this many changes at once, building the tables anew is no slower.
MOST_CHANGES = 10_000


@dataclass
class Changes:
    everything: bool = False
    contests: set[int] = field(default_factory=set)
    # By contest.
    entries: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    submissions: set[int] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.submissions) + sum(map(len, self.entries.values()))


class Inbox:
    """Carries news from the coordinator's thread to the keeper's."""

    def __init__(self) -> None:
        self._changes = Changes()
        self._lock = threading.Lock()
        self._arrived = threading.Event()

    def __enter__(self) -> Changes:
        self._lock.acquire()
        return self._changes

    def __exit__(self, *_: object) -> None:
        self._arrived.set()
        self._lock.release()

    def take(self, patience: float) -> Changes:
        self._arrived.wait(patience)
        with self._lock:
            self._arrived.clear()
            changes, self._changes = self._changes, Changes()
        return changes


inbox = Inbox()


@news.submissions_changed.connect
def _on_submissions(ids: list[int]) -> None:
    with inbox as changes:
        changes.submissions.update(ids)


@news.entry_changed.connect
def _on_entry(ids: list[int]) -> None:
    with inbox as changes:
        changes.entries[ids[0]].add(ids[1])


@news.contest_changed.connect
def _on_contest(contest_id: int) -> None:
    with inbox as changes:
        changes.contests.add(contest_id)


@receiver(elected)
def _on_election(**_: Any) -> None:
    with inbox as changes:
        changes.everything = True


class Keeper:
    def __init__(self) -> None:
        self._contests: dict[int, LiveContest] = {}
        self._next_sweep = self._next_heartbeat = 0.0

    def step(self, changes: Changes, now: float) -> bool:
        """Returns whether it sent a frame."""
        rebuild_all = changes.everything or len(changes) > MOST_CHANGES
        for contest_id in set(self._contests) if rebuild_all else changes.contests:
            self._drop(contest_id)
        sweeping = now >= self._next_sweep or rebuild_all or bool(changes.contests)
        if sweeping:
            self._next_sweep = now + SWEEP_SECONDS
            self._sweep()
        if not rebuild_all:
            for contest_id, live in self._contests.items():
                live.reread(changes.entries[contest_id], changes.submissions)
        sent = [live.send_frames(now) for live in self._contests.values()]
        if now >= self._next_heartbeat:
            self._next_heartbeat = now + HEARTBEAT_SECONDS
            for live in self._contests.values():
                live.send_heartbeats()
        return any(sent)

    def _sweep(self) -> None:
        now = timezone.now()
        running = Q(is_practice=True) | Q(starts_at__lte=now, ends_at__gt=now)
        kept = Contest.objects.filter(running | Q(pk__in=shelf.wanted())).in_bulk()
        for contest_id, live in list(self._contests.items()):
            if contest_id in kept and live.is_built_for(kept[contest_id]):
                live.sweep()
            else:
                self._drop(contest_id)
        for contest_id in kept.keys() - self._contests.keys():
            try:
                self._contests[contest_id] = LiveContest(kept[contest_id])
            except (KeyError, ValueError):
                log.exception("Cannot build the standings of %s", kept[contest_id].slug)

    def _drop(self, contest_id: int) -> None:
        if live := self._contests.pop(contest_id, None):
            live.withdraw()


def run(stop: threading.Event) -> None:
    keeper = Keeper()
    while not stop.is_set():
        changes = inbox.take(FRAME_SECONDS)
        started = time.monotonic()
        try:
            if keeper.step(changes, started):
                stop.wait(started + FRAME_SECONDS - time.monotonic())
        except Exception:
            log.exception("Cannot keep the standings; starting afresh")
            connection.close()
            keeper = Keeper()
            stop.wait(SWEEP_SECONDS)
    connection.close()
