"""Reading a file of any size in blocks that never split a token or a run of whitespace."""

import re
from collections.abc import Iterator
from typing import IO

BLOCK_BYTES = 1 << 17
WHITESPACE = b" \t\n\r\v\f"
TOKEN_OR_GAP = re.compile(rb"\S+|\s+")
SPACE = 32


def read_block(file: IO[bytes], offset: int) -> bytes:
    """Empty at the end of the file. It exceeds BLOCK_BYTES only to hold a longer token."""
    size = BLOCK_BYTES
    while True:
        file.seek(offset)
        chunk = file.read(size)
        if len(chunk) < size:
            return chunk
        if end := _start_of_last_run(chunk):
            return chunk[:end]
        size *= 2


def blocks(file: IO[bytes], offset: int) -> Iterator[tuple[int, bytes]]:
    while block := read_block(file, offset):
        yield offset, block
        offset += len(block)


def _start_of_last_run(chunk: bytes) -> int:
    if chunk[-1] in WHITESPACE:
        return len(chunk.rstrip())
    last = -1
    for space in WHITESPACE:
        last = max(last, chunk.rfind(space, last + 1))
    return last + 1


def squeeze(block: bytes) -> bytes:
    """The block's tokens, each followed by one space."""
    tokens = block.strip()
    if not tokens:
        return b""
    if len(tokens) < BLOCK_BYTES // 2:
        return b" ".join(tokens.split()) + b" "
    return _squeeze_long(tokens + b" ")


def _squeeze_long(text: bytes) -> bytes:
    """Several times faster than splitting, because no token becomes an object."""
    import numpy as np

    codes = np.frombuffer(text, np.uint8)
    if codes.min() == 0:
        # Zero is about to mark the bytes to delete.
        return b" ".join(text.split()) + b" "
    is_space = (codes == SPACE) | (codes - np.uint8(9) < 5)
    spaced = np.maximum(codes, is_space.view(np.uint8) * np.uint8(SPACE))
    repeated = is_space[1:] & is_space[:-1]
    if not repeated.any():
        return bytes(spaced.data)
    spaced[1:] *= (~repeated).view(np.uint8)
    return bytes(spaced.data).translate(None, b"\0")
