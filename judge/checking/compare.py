"""The default validator: the output's tokens against the answer's, in bounded memory.

The common start of the two files is skipped at the speed of a byte comparison. From there each
file is cut into blocks, and each block is put in a form where matching means equal (or close).
Line numbers are worked out only once a difference has been found.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import IO

from judge.checking.blocks import BLOCK_BYTES, TOKEN_OR_GAP, blocks, read_block, squeeze
from judge.checking.flags import Flags

TOKEN = re.compile(rb"\S+")
SHOWN_BYTES = 60

# Squeezed text, or a list of tokens (and of the gaps between them, if those matter).
Items = bytes | list[bytes]


def compare(output: IO[bytes], answer: IO[bytes], flags: Flags) -> str | None:
    """None if the output is right, or else its first difference in words."""
    start = 0
    while (block := read_block(output, start)) == read_block(answer, start):
        if not block:
            return None
        start += len(block)

    got, wanted = _Cursor(output, start, flags), _Cursor(answer, start, flags)
    while count := min(got.available(), wanted.available()):
        miss = _first_miss(got.peek(count), wanted.peek(count), flags)
        got.position += count if miss is None else miss
        wanted.position += count if miss is None else miss
        if miss is not None:
            break
    return _describe(got, wanted) if got.available() or wanted.available() else None


def _first_miss(got: Items, wanted: Items, flags: Flags) -> int | None:
    if got == wanted:
        return None
    if isinstance(got, list) and isinstance(wanted, list):
        if flags.tolerance:
            return flags.tolerance.first_miss(got, wanted)
    elif isinstance(got, bytes) and isinstance(wanted, bytes) and not flags.case_sensitive:
        got, wanted = got.lower(), wanted.lower()
        if got == wanted:
            return None
    return next(place for place, item in enumerate(got) if item != wanted[place])


class _Cursor:
    """A place in one file."""

    def __init__(self, file: IO[bytes], start: int, flags: Flags) -> None:
        self.file = file
        self.flags = flags
        self.blocks: Iterator[tuple[int, bytes]] = blocks(file, start)
        self.offset, self.block = start, b""
        self.items: Items = b""
        self.position = 0

    def available(self) -> int:
        """How many items can be had without reading on; none only at the end of the file."""
        while self.position == len(self.items) and (following := next(self.blocks, None)):
            self.offset, self.block = following
            self.items, self.position = self._split(self.block), 0
        return len(self.items) - self.position

    def peek(self, count: int) -> Items:
        return self.items[self.position : self.position + count]

    def _split(self, block: bytes) -> Items:
        if not (self.flags.tolerance or self.flags.space_change_sensitive):
            return squeeze(block)
        text = block if self.flags.case_sensitive else block.lower()
        return TOKEN_OR_GAP.findall(text) if self.flags.space_change_sensitive else text.split()

    def locate(self) -> tuple[int, str]:
        """The line number and the spelling of the token here."""
        items = self.items
        index = items.count(b" ", 0, self.position) if isinstance(items, bytes) else self.position
        pattern = TOKEN_OR_GAP if self.flags.space_change_sensitive else TOKEN
        token = next(islice(pattern.finditer(self.block), index, None))
        before = self.offset + token.start()
        self.file.seek(0)
        chunks = (self.file.read(min(BLOCK_BYTES, left)) for left in range(before, 0, -BLOCK_BYTES))
        shown = repr(token[0][:SHOWN_BYTES].decode(errors="replace"))
        line = 1 + sum(chunk.count(b"\n") for chunk in chunks)
        return line, shown + "…" * (len(token[0]) > SHOWN_BYTES)


def _describe(got: _Cursor, wanted: _Cursor) -> str:
    if not got.available():
        line, token = wanted.locate()
        return f"The output ends too early: line {line} of the answer goes on with {token}."
    line, token = got.locate()
    if not wanted.available():
        return f"Line {line}: expected the end of the output, but found {token}."
    return f"Line {line}: expected {wanted.locate()[1]}, but found {token}."
