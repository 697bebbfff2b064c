"""One contest's feeds, and their publication to each audience."""

from collections.abc import Collection
from typing import get_args

from django.utils import timezone

from arena.contests.models import Contest, Entry
from arena.dispatch.broadcast import group_send
from arena.standings import shelf
from arena.standings.feed import Feed
from arena.standings.loading import Loader
from arena.standings.scope import Audience, Scope, scope_of
from arena.submissions.models import Submission

INSIGHT_SECONDS = 3


class LiveContest:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._scopes = _scopes(contest)
        self._ghosts_seen_until = timezone.now()
        self._next_insights = 0.0
        # With the names that each is published under. Audiences that see the same share a feed.
        self._feeds: dict[Feed, list[str]] = {}
        previous = None
        for audience, scope in self._scopes.items():
            if scope != previous:
                names = self._feeds.setdefault(Feed(Loader(contest, scope)), [])
            names.append(shelf.name_of(contest.pk, audience))
            previous = scope
        self._restock()
        self.send_heartbeats()

    def is_built_for(self, contest: Contest) -> bool:
        same_clock = _schedule(contest) == _schedule(self._contest)
        return same_clock and _scopes(contest) == self._scopes

    def reread(self, entries: Collection[int], submissions: Collection[int]) -> None:
        if entries or submissions:
            for feed in self._feeds:
                feed.reread(entries, submissions)

    def sweep(self) -> None:
        self._restock()
        since, self._ghosts_seen_until = self._ghosts_seen_until, timezone.now()
        if self._contest.ends_at and since < self._contest.ends_at:
            ghosts = self._contest.entries.filter(kind=Entry.Kind.GHOST)
            span = since, self._ghosts_seen_until
            due = Submission.objects.filter(entry__in=ghosts, created_at__range=span)
            self.reread((), list(due.values_list("id", flat=True)))

    def send_frames(self, now: float) -> bool:
        with_insights = now >= self._next_insights
        if with_insights:
            self._next_insights = now + INSIGHT_SECONDS
        sent = False
        for feed, names in self._feeds.items():
            if frame := feed.next_frame(with_insights):
                # The snapshot goes first, so that whoever missed a frame finds one as new.
                snapshot, sent = feed.snapshot(), True
                for name in names:
                    shelf.put(name, feed.version, snapshot)
                    _send(name, frame)
        return sent

    def send_heartbeats(self) -> None:
        for feed, names in self._feeds.items():
            for name in names:
                _send(name, feed.heartbeat())

    def withdraw(self) -> None:
        for audience in self._scopes:
            shelf.discard(shelf.name_of(self._contest.pk, audience))

    def _restock(self) -> None:
        for feed, names in self._feeds.items():
            for name in names:
                if not shelf.renew(name, feed.version):
                    shelf.put(name, feed.version, feed.snapshot())


def _scopes(contest: Contest) -> dict[Audience, Scope]:
    return {audience: scope_of(contest, audience) for audience in get_args(Audience)}


def _schedule(contest: Contest) -> tuple[object, ...]:
    return contest.starts_at, contest.ends_at, contest.window, contest.freeze


def _send(group: str, frame: bytes) -> None:
    group_send(group, {"type": "relay", "text": frame.decode()})
