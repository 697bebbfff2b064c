"""Text as the judge keeps it: UTF-8, with LF line ends and no byte order mark."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain

from judge.packages.report import PackageError


def normalise(file: str, content: bytes) -> bytes:
    return b"".join(normalised_chunks(file, [content]))


def normalised_chunks(file: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = codecs.getincrementaldecoder("utf-8")()
    lines, is_first = 1, True
    for chunk in chain(filter(None, chunks), [b""]):
        try:
            text = decoder.decode(chunk, final=not chunk)
            # UTF-16 without a mark would otherwise pass for ASCII.
            fault = chunk.find(b"\0")
        except UnicodeDecodeError as error:
            chunk, fault = error.object, error.start
        if fault >= 0:
            line = lines + chunk.count(b"\n", 0, fault)
            raise PackageError(file, f"line {line} is not UTF-8 text; save it as UTF-8")
        if is_first and text:
            text, is_first = text.removeprefix("\ufeff"), False
        lines += chunk.count(b"\n")
        if converted := line_ends.decode(text, final=not chunk):
            yield converted.encode()
