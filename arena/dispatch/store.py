from functools import cache

from arena import environment
from judge.store import Store


@cache
def site_store() -> Store:
    """Every test, source and other file that the database names by hash."""
    return Store(environment.FILES, durable=True)
