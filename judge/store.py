"""Files kept by the SHA-256 of their content, so that a hash names the same bytes everywhere."""

import hashlib
import io
import os
import tempfile
from pathlib import Path
from typing import IO

Hash = str

EMPTY: Hash = hashlib.sha256().hexdigest()
CHUNK_BYTES = 1 << 20


class Store:
    """A folder of immutable files. Any number of processes may share one."""

    def __init__(self, root: Path, *, durable: bool = False) -> None:
        """`durable` flushes each new file to disk, for a store that is not just a cache."""
        self.root = root
        self.durable = durable
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.put(b"")

    def __contains__(self, digest: Hash) -> bool:
        return self.path(digest).exists()

    def path(self, digest: Hash) -> Path:
        return self.root / digest[:2] / digest

    def size(self, digest: Hash) -> int:
        return self.path(digest).stat().st_size

    def read(self, digest: Hash, limit: int = -1) -> bytes:
        with self.path(digest).open("rb") as file:
            return file.read(limit)

    def put(self, content: bytes) -> Hash:
        digest = hashlib.sha256(content).hexdigest()
        return digest if digest in self else self.put_stream(io.BytesIO(content))

    def put_stream(self, stream: IO[bytes]) -> Hash:
        hasher = hashlib.sha256()
        with tempfile.NamedTemporaryFile(dir=self.root, prefix=".incoming-") as incoming:
            while chunk := stream.read(CHUNK_BYTES):
                hasher.update(chunk)
                incoming.write(chunk)
            incoming.flush()
            if self.durable:
                os.fsync(incoming.fileno())
            target = self.path(hasher.hexdigest())
            target.parent.mkdir(exist_ok=True)
            try:
                target.hardlink_to(incoming.name)
            except FileExistsError:
                return target.name
        return target.name
