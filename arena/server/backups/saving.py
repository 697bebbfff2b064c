"""Backs up a site, which may be running.

The tables are read in one snapshot that blocks no writer. A file is stored before any row names
it and is never removed, so copying the store afterwards finds all that the snapshot needs.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from click import ClickException
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from arena import environment
from arena.server.backups.layout import (
    CONTENTS,
    FILES,
    SECRETS,
    TABLES,
    Contents,
    columns_of,
    models_after,
)

ROWS_IN_BATCH = 2000


def save(target: Path) -> None:
    """The file is readable only by its owner, and appears only once it is whole."""
    with (
        tempfile.TemporaryDirectory(dir=target.parent, prefix=".arena-backup-") as folder,
        tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft,
    ):
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            with _snapshot():
                _save_tables(archive)
            for path in environment.FILES.glob("??/*"):
                archive.write(path, FILES + path.name)
            for path in environment.SECRETS.iterdir():
                archive.write(path, SECRETS + path.name)
        draft.flush()
        os.fsync(draft.fileno())
        Path(draft.name).rename(target)


@contextmanager
def _snapshot() -> Iterator[None]:
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        # The usual immediate transaction would take the write lock.
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def _save_tables(archive: ZipFile) -> None:
    loader = MigrationLoader(connection)
    migrations = sorted(loader.applied_migrations)
    if not migrations:
        raise ClickException("This database holds no site. Check ARENA_DATABASE_URL.")
    if not set(migrations) <= set(loader.graph.nodes):
        raise ClickException("The site was last run by a newer version of Arena. Use that one.")
    contents = Contents(migrations, {})
    for label, model in models_after(migrations).items():
        columns = contents.columns[label] = list(columns_of(model))
        rows = model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_IN_BATCH)
        for number in count():
            if not (batch := list(islice(rows, ROWS_IN_BATCH))):
                break
            archive.writestr(f"{TABLES}{label}/{number}", msgspec.msgpack.encode(batch))
    archive.writestr(CONTENTS, msgspec.json.encode(contents))
