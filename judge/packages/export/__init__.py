"""Writes a `Problem` as a 2025-09 package that reads back to the same verdicts.

Where the format falls short (legacy scoring, testlib programs, several output validators), other
tools get the nearest thing that it can say, and arena.yaml gets the exact one.
"""

import io
import shutil
import stat
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.packages.export.draft import Draft
from judge.packages.export.metadata import write_documents, write_extension, write_metadata
from judge.packages.export.submissions import write_submissions
from judge.packages.export.testdata import write_test_data
from judge.packages.export.validators import write_validators
from judge.problem import MIB, Problem
from judge.store import Store

SCRIPTS = {"build", "run"}


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self.pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def export_zip(problem: Problem, store: Store) -> Iterator[bytes]:
    """Piece by piece, so that a download of gigabytes starts at once."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for path, digest in sorted(_lay_out(problem, store).files.items()):
            member = zipfile.ZipInfo(f"{problem.name}/{path}")
            member.external_attr = (stat.S_IFREG | _mode(path)) << 16
            member.compress_type = zipfile.ZIP_DEFLATED
            # The default level is five times slower on tests, for a tenth less.
            member._compresslevel = 1  # type: ignore[attr-defined]
            with store.path(digest).open("rb") as source, archive.open(member, "w") as packed:
                while chunk := source.read(MIB):
                    packed.write(chunk)
                    yield pipe.take()
    yield pipe.take()


def export_folder(problem: Problem, store: Store, target: Path) -> None:
    for path, digest in _lay_out(problem, store).files.items():
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(store.path(digest), target / path)
        (target / path).chmod(_mode(path))


def _lay_out(problem: Problem, store: Store) -> Draft:
    draft = Draft(problem, store)
    write_metadata(draft)
    write_documents(draft)
    write_validators(draft)
    write_submissions(draft, write_test_data(draft))
    write_extension(draft)
    return draft


def _mode(path: str) -> int:
    return 0o755 if path.rpartition("/")[2] in SCRIPTS else 0o644
