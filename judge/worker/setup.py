from dataclasses import dataclass
from pathlib import Path

from judge.store import Store


@dataclass(frozen=True)
class Setup:
    redis_url: str
    cache: Path
    cores: tuple[int, ...]
    # Where files come from: the site's address, or its own store when it is on this machine.
    files: str | Path

    @property
    def store_folder(self) -> Path:
        return self.files if isinstance(self.files, Path) else self.cache / "files"

    def store(self) -> Store:
        return Store(self.store_folder, durable=isinstance(self.files, Path))
