"""Where a site lives and listens, from the ARENA_* variables. Reading this needs no Django."""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

_USER_DATA = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")

DATA = Path(os.environ.get("ARENA_DATA") or _USER_DATA / "arena").expanduser().resolve()
HOST = os.environ.get("ARENA_HOST") or "127.0.0.1"
PORT = int(os.environ.get("ARENA_PORT") or 8000)
URL = (os.environ.get("ARENA_URL") or f"http://127.0.0.1:{PORT}").rstrip("/")
DATABASE_URL = os.environ.get("ARENA_DATABASE_URL")
EMAIL_URL = os.environ.get("ARENA_EMAIL_URL")
# Addresses or networks, separated by commas, whose X-Forwarded-* headers are believed.
TRUSTED_PROXIES = os.environ.get("ARENA_TRUSTED_PROXIES") or "127.0.0.1,::1"
# INFO follows each submission from the form to its verdict.
LOG_LEVEL = (os.environ.get("ARENA_LOG_LEVEL") or "INFO").upper()
LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"

FILES = DATA / "files"
SECRETS = DATA / "secrets"

# A socket's path ends at about 107 bytes, and the data folder's may be longer.
SOCKETS = Path("/tmp") / f"arena-{os.getuid()}-{hashlib.sha256(bytes(DATA)).hexdigest()[:16]}"
PRIVATE_REDIS_URL = f"unix://{SOCKETS / 'redis.sock'}"
REDIS_URL = os.environ.get("ARENA_REDIS_URL") or PRIVATE_REDIS_URL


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
