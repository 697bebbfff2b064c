import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.sandbox.cache import FolderCache, hold


def test_an_entry_is_made_once_however_many_ask(tmp_path):
    cache, made = FolderCache(tmp_path), []
    with ThreadPoolExecutor(8) as pool:
        found = set(pool.map(lambda _: cache.get("key", made.append), range(32)))
    assert len(made) == len(found) == 1


def test_a_failure_leaves_nothing(tmp_path):
    cache = FolderCache(tmp_path)
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda folder: (folder / "half").touch() or 1 / 0)
    assert list(cache.root.iterdir()) == []


@pytest.mark.parametrize(("max_bytes", "max_entries"), [(250_000, 10), (10**9, 2)])
def test_the_oldest_entries_go_unless_they_are_in_use(
    tmp_path, monkeypatch, max_bytes, max_entries
):
    cache = FolderCache(tmp_path, max_bytes)
    monkeypatch.setattr("judge.sandbox.cache.MAX_ENTRIES", max_entries)
    # No trimming in the background yet.
    (cache.root / ".trimmed").touch()
    for age, key in enumerate(("held", "old", "new")):
        entry = cache.get(key, lambda folder: (folder / "file").write_bytes(os.urandom(100_000)))
        os.utime(entry, (age, age))
    descriptor = hold(str(cache.root / "held"))
    cache.trim()
    os.close(descriptor)
    assert [key for key in ("held", "old", "new") if cache.find(key)] == ["held", "new"]
