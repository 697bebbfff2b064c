"""One run as a person would look at it: the start of each file, and its pictures."""

from msgspec.structs import replace

from judge.problem import KIB, Record, Test
from judge.results import TestResult
from judge.store import EMPTY, Hash, Store

EXCERPT_BYTES = 16 * KIB
MOST_PICTURES = 12


class Excerpt(Record, frozen=True):
    content: bytes = b""
    is_cut: bool = False


class ShownRun(Record, frozen=True):
    """Self-contained: it names no file."""

    name: str
    result: TestResult
    input: Excerpt
    answer: Excerpt
    output: Excerpt
    transcript: Excerpt
    pictures: dict[str, bytes]


def excerpt(store: Store, digest: Hash | None) -> Excerpt:
    content = store.read(digest or EMPTY, EXCERPT_BYTES + 1)
    return Excerpt(content[:EXCERPT_BYTES], len(content) > EXCERPT_BYTES)


def show_run(store: Store, test: Test, result: TestResult) -> ShownRun:
    pictures = sorted(result.pictures.items())[-MOST_PICTURES:]
    return ShownRun(
        name=test.name,
        result=replace(result, pictures={}, output=None, transcript=None, trace=None),
        input=excerpt(store, test.input),
        answer=excerpt(store, test.answer),
        output=excerpt(store, result.output) if result.output else Excerpt(result.output_preview),
        transcript=excerpt(store, result.transcript),
        pictures={name: store.read(digest) for name, digest in pictures},
    )
