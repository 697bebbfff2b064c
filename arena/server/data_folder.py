"""Who is using the data folder. A lock ends with its holder, however that dies."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from click import ClickException

from arena import environment


@contextmanager
def using_data_folder(*, alone: bool) -> Iterator[None]:
    """Several servers may share it, when they share a Redis too."""
    try:
        environment.DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (environment.DATA / "serve.lock").open("a+")
    except OSError as error:
        message = f"Cannot use {environment.DATA} for data ({error.strerror}). Set ARENA_DATA."
        raise ClickException(message) from None
    with lock:
        try:
            fcntl.flock(lock, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ClickException(f"Arena is already running on {environment.DATA}.") from None
        yield
