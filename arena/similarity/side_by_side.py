"""Two programs' lines, marked with the passages that they share."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from arena.similarity.models import Pair
from arena.similarity.passages import passages
from arena.similarity.programs import Reader, text_of
from arena.similarity.tokens import MOST_CHARACTERS
from arena.workspace.highlighting import highlighted_lines
from judge.store import Hash

COLOURS = 6


class Line(NamedTuple):
    html: SafeString
    # 0 where it is in no passage.
    colour: int
    # The passages that begin on it, counted from 1.
    opens: list[int]


def side_by_side(pair: Pair) -> tuple[list[Line], list[Line]]:
    first = (pair.first.source, pair.first.file_name) if pair.first else None
    files = first or (pair.jury_source, pair.jury_name), (pair.second.source, pair.second.file_name)
    reader = Reader(pair.problem.manifest)
    shared = passages(reader.tokens(*files[0]), reader.tokens(*files[1]))
    return (
        _lines(*files[0], [passage.first for passage in shared]),
        _lines(*files[1], [passage.second for passage in shared]),
    )


def _lines(source: Hash, file_name: str, spans: list[tuple[int, int]]) -> list[Line]:
    html = highlighted_lines(text_of(source)[:MOST_CHARACTERS], file_name)
    lines = [Line(each, 0, []) for each in html]
    for index, (start, end) in enumerate(spans):
        lines[start].opens.append(index + 1)
        for number in range(start, end + 1):
            lines[number] = lines[number]._replace(colour=index % COLOURS + 1)
    return lines
