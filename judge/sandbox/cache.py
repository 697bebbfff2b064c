"""Folders that are made once and then only read, shared safely by any number of processes."""

import fcntl
import hashlib
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

MAX_BYTES = 2 << 30
# Each is looked at once a minute, and a scripting language's are too small to reach the size.
MAX_ENTRIES = 5000
# An entry in use is locked; this covers the moment between finding one and locking it.
GRACE_SECONDS = 120
_TRIM_INTERVAL_SECONDS = 60


def default_folder() -> Path:
    return platformdirs.user_cache_path("arena")


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def hold(path: str) -> int:
    """Keeps an entry from being removed until the returned descriptor is closed."""
    descriptor = os.open(path, os.O_RDONLY)
    # Never waits: a run that can see the folder can lock it too.
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    return descriptor


class FolderCache:
    """When it outgrows `max_bytes` or `MAX_ENTRIES`, the entries used longest ago go first."""

    def __init__(self, root: Path | None = None, max_bytes: int = MAX_BYTES) -> None:
        self.root = (root or default_folder()).resolve() / "built"
        self.max_bytes = max_bytes
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)

    def find(self, key: str) -> Path | None:
        try:
            os.utime(self.root / key)
        except FileNotFoundError:
            return None
        return self.root / key

    def get(self, key: str, fill: Callable[[Path], object]) -> Path:
        """The entry, made by `fill` if nobody has made it. If `fill` raises, nothing is kept."""
        if entry := self.find(key):
            return entry
        with self._only_maker(key):
            if entry := self.find(key):
                return entry
            draft = Path(tempfile.mkdtemp(dir=self.root, prefix="draft-"))
            try:
                fill(draft)
                for path in [draft, *draft.rglob("*")]:
                    # Runs may belong to another user. The cache's root keeps strangers out.
                    path.chmod(0o755)
                    if path.is_file():
                        _flush_to_disk(path)
                draft.rename(self.root / key)
            except BaseException:
                shutil.rmtree(draft)
                raise
        self._trim_now_and_then()
        return self.root / key

    def trim(self) -> None:
        entries = []
        for entry in self.root.glob("[!.]*"):
            with suppress(FileNotFoundError):
                size = sum(path.stat().st_blocks * 512 for path in [entry, *entry.rglob("*")])
                entries.append((entry.stat().st_mtime, size, entry))
        total, count = sum(size for _, size, _ in entries), len(entries)
        for _, size, entry in sorted(entries):
            if (total > self.max_bytes or count > MAX_ENTRIES) and self._remove(entry):
                total, count = total - size, count - 1

    def _remove(self, entry: Path) -> bool:
        with suppress(OSError):
            descriptor = os.open(entry, os.O_RDONLY)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if time.time() - entry.stat().st_mtime > GRACE_SECONDS:
                    # Renamed first, so that nobody finds half an entry.
                    shutil.rmtree(entry.rename(self.root / f"removed-{os.urandom(8).hex()}"))
                    return True
            finally:
                os.close(descriptor)
        return False

    def _trim_now_and_then(self) -> None:
        stamp = self.root / ".trimmed"
        if not stamp.exists() or time.time() - stamp.stat().st_mtime > _TRIM_INTERVAL_SECONDS:
            stamp.touch()
            # No verdict waits for it, and one that is cut short leaves only work for the next.
            threading.Thread(target=self.trim, daemon=True).start()

    @contextmanager
    def _only_maker(self, key: str) -> Iterator[None]:
        path = self.root / f".making-{key}"
        while True:
            with path.open("a") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                # The previous holder removes the file; then this lock guards nothing.
                if os.fstat(lock.fileno()).st_nlink:
                    try:
                        yield
                    finally:
                        path.unlink()
                    return


def _flush_to_disk(path: Path) -> None:
    """After a power cut, an entry with empty files would be taken for a crashing program."""
    with path.open("rb") as file:
        os.fdatasync(file.fileno())
