"""What is kept of an interaction, and passed on to whoever watches it."""

from collections.abc import Callable
from typing import Literal

from judge.problem import MIB
from judge.results import LiveLines
from judge.sandbox.folders import Folder

TRANSCRIPT_BYTES = MIB
TRACE_BYTES = 8 * MIB
TRACE_FILE = "trace.jsonl"
JUDGE, PROGRAM = b"<", b">"
CUT_MARK = b"... (the rest was not recorded)\n"

Watcher = Callable[[LiveLines], None]


class Transcript:
    """Lines in the order in which they were completed, in the form of an `.interaction` file."""

    def __init__(self) -> None:
        self.text = bytearray()
        self._unfinished = {JUDGE: b"", PROGRAM: b""}
        self._full = False

    def add(self, speaker: bytes, chunk: bytes) -> None:
        if self._full:
            return
        lines, ended, rest = (self._unfinished[speaker] + chunk).rpartition(b"\n")
        self._unfinished[speaker] = rest
        if ended:
            self.text += speaker + lines.replace(b"\n", b"\n" + speaker) + b"\n"
        if len(self.text) + len(rest) > TRANSCRIPT_BYTES:
            self.text[self.text.rfind(b"\n", 0, TRANSCRIPT_BYTES) + 1 :] = CUT_MARK
            self._full = True

    def end_pass(self) -> None:
        for speaker, rest in self._unfinished.items():
            if rest:
                self.add(speaker, b"\n")

    def next_pass(self) -> None:
        if self.text and not self._full:
            self.text += b"---\n"


class Recording:
    def __init__(self, test_id: str, detailed: bool, watch: Watcher | None) -> None:
        self.test_id = test_id
        self.watch = watch
        self.transcript = Transcript() if detailed else None
        self.trace = bytearray()
        # For each stream, how many bytes and lines the watcher has had.
        self._sent = {"transcript": (0, 0), "trace": (0, 0)}

    def update(self, feedback: Folder | None) -> None:
        """Reads what was added to the trace, and passes on every line that is new and whole."""
        if feedback:
            room = TRACE_BYTES - len(self.trace)
            self.trace += feedback.read(TRACE_FILE, room, len(self.trace)) or b""
        if self.transcript:
            self._send("transcript", self.transcript.text)
        self._send("trace", self.trace)

    def _send(self, stream: Literal["transcript", "trace"], text: bytearray) -> None:
        offset, count = self._sent[stream]
        end = text.rfind(b"\n", offset)
        if self.watch and end >= 0:
            lines = tuple(text[offset:end].decode(errors="replace").split("\n"))
            self._sent[stream] = end + 1, count + len(lines)
            self.watch(LiveLines(self.test_id, stream, count, lines))
