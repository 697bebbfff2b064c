"""The one fact that we need from a compiled program's image."""

import struct
from pathlib import Path

_MAGIC = b"\x7fELF\x02\x01"
_PT_LOAD = 1


def static_bytes(path: Path) -> int:
    """The memory that its segments ask for; 0 unless it is 64-bit little-endian ELF."""
    try:
        with path.open("rb") as file:
            image = file.read(1 << 14)
        if not image.startswith(_MAGIC):
            return 0
        table, entry_size, count = struct.unpack_from("<Q14xHH", image, 32)
        segments = [
            struct.unpack_from("<I36xQ", image, table + n * entry_size) for n in range(count)
        ]
    except (OSError, struct.error, OverflowError):
        return 0
    return min(sum(int(size) for kind, size in segments if kind == _PT_LOAD), 1 << 62)
