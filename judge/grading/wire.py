"""One direction of an interaction: a plain pipe, or two pipes with a recording relay between.

We hold both ends ourselves. So a writer never meets a closed pipe, and a reader sees the end of
its input only when we say so.
"""

import os
import select
from collections.abc import Callable
from contextlib import suppress

CHUNK_BYTES = 1 << 16


class Wire:
    def __init__(self, record: Callable[[bytes], None] | None) -> None:
        self._record = record
        self.reader, self._inlet = os.pipe()
        self._tap, self.writer = os.pipe() if record else (self.reader, self._inlet)
        self._open = {self.reader, self._inlet, self._tap, self.writer}
        if record:
            os.set_blocking(self._tap, False)
            os.set_blocking(self._inlet, False)
        self._held = b""
        self._ending = False
        self._abandoned = False
        # How much was written after the reader had gone.
        self.discarded = 0

    def end(self) -> None:
        """Lets the reader see the end of its input, once it has had all that was written."""
        self._ending = True
        self._close_if_ended()

    def abandon(self) -> None:
        """The reader is gone, so whatever is written from now on is thrown away."""
        self._abandoned, self._held = True, b""

    def is_empty(self) -> bool:
        return not (self._held or _is_readable(self._tap) or _is_readable(self.reader))

    def register(self, poll: select.poll) -> tuple[int, ...]:
        """Has `poll` wait until there is something for `pump` to do, and gives the descriptors."""
        if self._held:
            poll.register(self._inlet, select.POLLOUT)
            return (self._inlet,)
        if self._inlet in self._open and (self._record or self._abandoned):
            poll.register(self._tap, select.POLLIN)
            return (self._tap,)
        return ()

    def pump(self) -> None:
        if not self._held:
            chunk = os.read(self._tap, CHUNK_BYTES)
            if self._record:
                self._record(chunk)
            if self._abandoned:
                self.discarded += len(chunk)
                return
            self._held = chunk
        with suppress(BlockingIOError):
            self._held = self._held[os.write(self._inlet, self._held) :]
        self._close_if_ended()

    def close(self) -> None:
        """Records what the relay had yet to pass on."""
        if self._record and _is_readable(self._tap):
            self._record(os.read(self._tap, CHUNK_BYTES))
        while self._open:
            os.close(self._open.pop())

    def _close_if_ended(self) -> None:
        if not self._ending or self._inlet not in self._open:
            return
        if not self._record or not (self._held or _is_readable(self._tap)):
            self._open.remove(self._inlet)
            os.close(self._inlet)


def _is_readable(descriptor: int) -> bool:
    poll = select.poll()
    poll.register(descriptor, select.POLLIN)
    return any(events & select.POLLIN for _, events in poll.poll(0))
