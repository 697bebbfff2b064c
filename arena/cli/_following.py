"""A submission's results as they come, whatever happens to the connection."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.exceptions import ConnectionClosed

from arena.cli._site import Site, Unreachable

FINISHED = ("done", "cancelled")
# The socket has no replay, so after this much silence the state is fetched again.
SILENCE_SECONDS = 5
POLL_SECONDS = 1
OUTAGE_SECONDS = 60

OnTest = Callable[[Any], None]


def follow(site: Site, submission_id: int, on_test: OnTest) -> Any:
    """Calls `on_test` once for each test, and returns the finished submission."""
    seen: set[tuple[int, int]] = set()

    def hear(judging_id: int, tests: list[Any]) -> None:
        for test in tests:
            if (judging_id, test["number"]) not in seen:
                seen.add((judging_id, test["number"]))
                on_test(test)

    def finished() -> Any:
        submission = site.get(f"/submissions/{submission_id}")
        hear(submission["judging"]["id"], submission["judging"]["tests"])
        return submission if submission["state"] in FINISHED else None

    reached = time.monotonic()
    while True:
        with (
            suppress(Unreachable, ConnectionClosed),
            site.socket(f"/ws/submissions/{submission_id}/") as socket,
        ):
            while not (submission := finished()):
                reached = time.monotonic()
                with suppress(TimeoutError):
                    _listen(socket.recv, hear)
            return submission
        try:
            if submission := finished():
                return submission
            reached = time.monotonic()
        except Unreachable as error:
            if time.monotonic() - reached > OUTAGE_SECONDS:
                raise Unreachable(f"{error.message}\nThe submission is safe there.") from None
        time.sleep(POLL_SECONDS)


def _listen(receive: Callable[[float], Any], hear: Callable[[int, list[Any]], None]) -> None:
    while (message := json.loads(receive(SILENCE_SECONDS))).get("state") not in FINISHED:
        hear(message["judging"], message.get("tests", []))
