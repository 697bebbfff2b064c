from functools import cache

from arena import environment
from judge.store import Store

FILES = environment.DATA / "files"


@cache
def site_store() -> Store:
    """Every test, source and other file that the database names by hash."""
    return Store(FILES, durable=True)
