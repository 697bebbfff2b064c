"""A package being written: the hash of each file by its path."""

import re
from decimal import Decimal
from typing import Any

import msgspec
import yaml

from judge.problem import Problem, Program
from judge.store import Hash, Store

Keys = dict[str, Any]


class _Dumper(yaml.SafeDumper):
    """PyYAML writes YAML 1.1. Readers of 1.2 take a bare `1e-4` or `08` for a number."""


_Dumper.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?\.?[0-9][0-9._eEo+-]*$"), list("-+.0123456789")
)


class Draft:
    def __init__(self, problem: Problem, store: Store) -> None:
        self.problem = problem
        self.store = store
        self.files: dict[str, Hash] = {}
        # The keys of arena.yaml.
        self.extension: Keys = {}

    def add_folder(self, folder: str, files: dict[str, Hash]) -> None:
        self.files |= {f"{folder}/{name}": digest for name, digest in files.items()}

    def add_text(self, path: str, text: str) -> None:
        self.files[path] = self.store.put(text.encode())

    def add_yaml(self, path: str, keys: Keys) -> None:
        plain = msgspec.to_builtins(keys)
        text = yaml.dump(plain, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)
        self.add_text(path, text)

    def add_program(self, folder: str, program: Program) -> str:
        """Returns the folder."""
        self.add_folder(folder, program.files)
        if "__main__.py" in program.files:
            self.files.setdefault(f"{folder}/__init__.py", self.store.put(b""))
        return folder

    def uses_numpy(self, program: Program) -> bool:
        sources = map(self.store.read, program.files.values())
        return program.language == "python3" and any(b"numpy" in each for each in sources)


def given(**keys: Any) -> Keys:
    """The keys that have something to say."""
    return {key: value for key, value in keys.items() if value}


def number(value: float | Decimal) -> int | float:
    return int(value) if value == int(value) else float(value)


def file_name(name: str) -> str:
    return re.sub(r"[^\w.-]|^[.-]", "_", name, flags=re.ASCII)
