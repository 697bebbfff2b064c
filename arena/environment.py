"""Where a site lives and listens, from the ARENA_* variables. Reading this needs no Django."""

import hashlib
import os
import re
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path


def _variable(name: str, pattern: str, expected: str) -> str:
    """Empty if it is not set. A wrong value is not repeated, since it may hold a password."""
    value = os.environ.get(name, "").strip()
    if value and not re.fullmatch(pattern, value):
        sys.exit(f"Error: {name} must be {expected}.")
    return value


_USER_DATA = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")

DATA = Path(os.environ.get("ARENA_DATA") or _USER_DATA / "arena").expanduser().resolve()
HOST = os.environ.get("ARENA_HOST") or "127.0.0.1"
PORT = int(_variable("ARENA_PORT", "[0-9]+", "a number") or 8000)
URL = (
    _variable("ARENA_URL", r"(?i)https?://[^/?#@\s]+/*", "like https://example.org, with no path")
    .lower()
    .rstrip("/")
) or f"http://127.0.0.1:{PORT}"
DATABASE_URL = _variable(
    "ARENA_DATABASE_URL", "postgres(ql)?://.+", "like postgresql://USER:PASSWORD@HOST/DATABASE"
)
EMAIL_URL = _variable(
    "ARENA_EMAIL_URL", "(smtp|submission)://.+", "like submission://USER:PASSWORD@HOST, or smtp://"
)
# Addresses or networks, separated by commas, whose X-Forwarded-* headers are believed.
TRUSTED_PROXIES = os.environ.get("ARENA_TRUSTED_PROXIES") or "127.0.0.1,::1"
# INFO follows each submission from the form to its verdict.
LOG_LEVEL = (
    _variable("ARENA_LOG_LEVEL", "(?i)debug|info|warning|error", "DEBUG, INFO, WARNING or ERROR")
    or "INFO"
).upper()
LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"

FILES = DATA / "files"
SECRETS = DATA / "secrets"

# A socket's path ends at about 107 bytes, and the data folder's may be longer.
SOCKETS = Path("/tmp") / f"arena-{os.getuid()}-{hashlib.sha256(bytes(DATA)).hexdigest()[:16]}"
PRIVATE_REDIS_URL = f"unix://{SOCKETS / 'redis.sock'}"
REDIS_URL = (
    _variable("ARENA_REDIS_URL", "(rediss?|unix)://.+", "like redis://:PASSWORD@HOST/0")
    or PRIVATE_REDIS_URL
)


def secret(name: str) -> str:
    """The named secret in the data folder, created by whichever process asks first."""
    path = SECRETS / name
    if not path.exists():
        DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
