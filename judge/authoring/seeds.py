"""Seeds for generators. Public ones lie below 2^32 and secret ones above, so none is both."""

import hmac

PUBLIC_SEEDS = range(1 << 32)
SECRET_SEEDS = range(1 << 32, 1 << 63)


def derive_seed(secret: bytes, *labels: str) -> int:
    """A seed that reveals nothing of the secret, or of the seeds with other labels."""
    digest = hmac.digest(secret, "\0".join(labels).encode(), "sha256")
    return SECRET_SEEDS[int.from_bytes(digest[:16]) % len(SECRET_SEEDS)]
