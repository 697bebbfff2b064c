"""A package's files as readers see them. It notes which were used, for the report."""

from collections.abc import Iterator
from itertools import chain, islice
from types import SimpleNamespace
from typing import IO, Any, TypeVar, cast

import msgspec

from judge.packages.entries import MAX_TOTAL_BYTES, Entries, Entry, paths_under
from judge.packages.markup import parse_yaml
from judge.packages.report import PackageError, Report
from judge.packages.text import normalise, normalised_chunks
from judge.problem import MIB
from judge.store import Hash, Store

# For sources and settings, which are held in memory.
MAX_READ_BYTES = 16 * MIB

T = TypeVar("T")


class Package:
    def __init__(self, name: str, entries: Entries, store: Store) -> None:
        self.name = name
        self.store = store
        self.paths = sorted(entries)
        self._entries = entries
        self._used: set[str] = set()
        self._warnings: list[str] = []
        # Links share their target's entry, so a test in many groups is read once.
        self._texts: dict[Entry, Hash] = {}
        self._bytes_read = 0

    def __contains__(self, path: str) -> bool:
        return path in self._entries

    def under(self, folder: str) -> list[str]:
        return paths_under(self.paths, folder)

    def children(self, folder: str) -> list[str]:
        return sorted({path.partition("/")[0] for path in self.under(folder)})

    def read(self, path: str) -> bytes:
        content = b""
        for chunk in self._chunks(path):
            content += chunk
            if len(content) > MAX_READ_BYTES:
                raise PackageError(path, f"larger than {MAX_READ_BYTES // MIB} MiB")
        return content

    def text(self, path: str) -> str:
        return normalise(path, self.read(path)).decode()

    def put(self, path: str) -> Hash:
        return self._keep(self._chunks(path))

    def put_text(self, path: str) -> Hash:
        entry = self._use(path)
        if entry not in self._texts:
            self._texts[entry] = self._keep(normalised_chunks(path, self._chunks(path)))
        return self._texts[entry]

    def put_folder(self, folder: str) -> dict[str, Hash]:
        return {name: self.put(f"{folder}/{name}") for name in self.under(folder)}

    def yaml(self, path: str, text: str | None = None) -> dict[str, Any]:
        """A file's keys, or none if there is no such file. `text` stands in for its content."""
        if path not in self:
            return {}
        data = parse_yaml(path, self.text(path) if text is None else text)
        return convert(path, data or {}, dict[str, Any])

    def settings(self, path: str, data: dict[str, Any], schema: type[T]) -> T:
        """Checks a file's keys against a struct. Empty keys are absent; unknown ones warn."""
        known = cast(type[msgspec.Struct], schema).__struct_fields__
        for key in data:
            if key not in known:
                self.warn(path, f"the key {key} is not used")
        given = {key: value for key, value in data.items() if key in known and value is not None}
        return convert(path, given, schema)

    def warn(self, path: str, message: str) -> None:
        self._warnings.append(f"{path}: {message}")

    def report(self, format: str) -> Report:
        return Report(
            format,
            read=tuple(path for path in self.paths if path in self._used),
            ignored=tuple(path for path in self.paths if path not in self._used),
            warnings=tuple(dict.fromkeys(self._warnings)),
        )

    def _use(self, path: str) -> Entry:
        if path not in self:
            raise PackageError(path, "this file is missing")
        self._used.add(path)
        return self._entries[path]

    def _chunks(self, path: str) -> Iterator[bytes]:
        for chunk in self._use(path)():
            self._bytes_read += len(chunk)
            if self._bytes_read > MAX_TOTAL_BYTES:
                raise PackageError(path, f"the package is over {MAX_TOTAL_BYTES // MIB:,} MiB")
            yield chunk

    def _keep(self, chunks: Iterator[bytes]) -> Hash:
        head = list(islice(chunks, 2))
        if len(head) < 2:
            return self.store.put(b"".join(head))
        whole = chain(head, chunks)
        stream = SimpleNamespace(read=lambda _: next(whole, b""))
        return self.store.put_stream(cast(IO[bytes], stream))


def convert(path: str, data: object, schema: type[T]) -> T:
    try:
        return msgspec.convert(data, schema, strict=False)
    except msgspec.ValidationError as error:
        raise PackageError(path, str(error).replace("$.", "")) from error
