"""A package's files as readers see them. It notes which were used, for the report."""

from bisect import bisect_left
from typing import Any, TypeVar

import msgspec
import yaml

from judge.packages.report import PackageError, Report
from judge.packages.sources import Entries
from judge.packages.text import normalise
from judge.problem import MIB
from judge.store import Hash, Store

MAX_YAML_BYTES = 1 * MIB

T = TypeVar("T")


class Package:
    def __init__(self, name: str, entries: Entries, store: Store) -> None:
        self.name = name
        self.store = store
        self.paths = sorted(entries)
        self._entries = entries
        self._used: set[str] = set()
        self._warnings: list[str] = []

    def __contains__(self, path: str) -> bool:
        return path in self._entries

    def under(self, folder: str) -> list[str]:
        """The files at any depth in a folder, relative to it."""
        # "0" is the character after "/".
        start, end = (bisect_left(self.paths, folder + bound) for bound in "/0")
        return [path[len(folder) + 1 :] for path in self.paths[start:end]]

    def children(self, folder: str) -> list[str]:
        return sorted({path.partition("/")[0] for path in self.under(folder)})

    def read(self, path: str) -> bytes:
        if path not in self:
            raise PackageError(path, "this file is missing")
        self._used.add(path)
        return self._entries[path]()

    def text(self, path: str) -> str:
        return normalise(path, self.read(path)).decode()

    def put(self, path: str) -> Hash:
        return self.store.put(self.read(path))

    def put_text(self, path: str) -> Hash:
        return self.store.put(normalise(path, self.read(path)))

    def put_folder(self, folder: str) -> dict[str, Hash]:
        return {name: self.put(f"{folder}/{name}") for name in self.under(folder)}

    def yaml(self, path: str, text: str | None = None) -> dict[Any, Any]:
        """A file's keys, or none if there is no such file. `text` stands in for its content."""
        if path not in self:
            return {}
        text = self.text(path) if text is None else text
        if len(text) > MAX_YAML_BYTES:
            raise PackageError(path, f"larger than {MAX_YAML_BYTES // MIB} MiB")
        try:
            data = yaml.load(text, yaml.CSafeLoader)
        except (yaml.YAMLError, ValueError) as error:
            cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())
            raise PackageError(path, f"not valid YAML: {cause}") from error
        return convert(path, data or {}, dict)

    def settings(self, path: str, data: dict[Any, Any], schema: type[T]) -> T:
        """Checks a file's keys against a struct. Empty keys are absent; unknown ones warn."""
        known = {field.encode_name for field in msgspec.structs.fields(schema)}  # type: ignore[arg-type]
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


def convert(path: str, data: object, schema: type[T]) -> T:
    try:
        return msgspec.convert(data, schema, strict=False)
    except msgspec.ValidationError as error:
        raise PackageError(path, str(error).replace("$.", "")) from error
