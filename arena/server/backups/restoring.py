"""Fills an empty site from a backup.

The tables are made as they were when it was saved, filled in one transaction, and then upgraded
like any other site's. A restore that fails leaves the site empty, so it can be tried again.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from click import ClickException
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from arena import environment
from arena.accounts.models import User
from arena.dispatch.models import QueuedJob, Worker
from arena.dispatch.store import site_store
from arena.server.backups.layout import (
    CONTENTS,
    FILES,
    SECRETS,
    TABLES,
    Contents,
    columns_of,
    models_after,
)


def restore(source: Path) -> None:
    try:
        with ZipFile(source) as archive:
            _restore(archive, _read_contents(archive))
    except (BadZipFile, zlib.error, EOFError, msgspec.DecodeError) as error:
        raise ClickException(f"{source} is damaged, or is not a backup: {error}.") from None


def _read_contents(archive: ZipFile) -> Contents:
    if CONTENTS not in archive.namelist():
        raise BadZipFile(f"it has no {CONTENTS}")
    contents = msgspec.json.decode(archive.read(CONTENTS), type=Contents)
    if not set(contents.migrations) <= set(MigrationLoader(None).graph.nodes):
        raise ClickException("This backup is from a newer version of Arena. Upgrade first.")
    return contents


def _restore(archive: ZipFile, contents: Contents) -> None:
    tables = set(connection.introspection.table_names())
    if User._meta.db_table in tables and User.objects.exists():
        raise ClickException(
            "This site has accounts already, and nothing was changed. Restore into a new "
            "ARENA_DATA folder and, with PostgreSQL, an empty database."
        )
    for name in _members(archive, FILES):
        with archive.open(name) as file:
            if FILES + site_store().put_stream(file) != name:
                raise BadZipFile(f"{name} does not have that hash")
    for name in _members(archive, SECRETS):
        (environment.SECRETS / Path(name).name).write_bytes(archive.read(name))

    _drop_tables(tables)
    newest_of_each_app = dict(sorted(contents.migrations))
    MigrationExecutor(connection).migrate(list(newest_of_each_app.items()))
    models = models_after(contents.migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        for label, columns in contents.columns.items():
            for name in _members(archive, f"{TABLES}{label}/"):
                _insert(models[label], columns, msgspec.msgpack.decode(archive.read(name)))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    QueuedJob.objects.update(worker=None, lease_until=None)
    Worker.objects.update(gone=True)


def _members(archive: ZipFile, folder: str) -> Iterator[str]:
    return (name for name in archive.namelist() if name.startswith(folder))


def _drop_tables(existing: set[str]) -> None:
    """A site that has been started once already holds the built-in problems."""
    ours = {
        *connection.introspection.django_table_names(),
        MigrationRecorder.Migration._meta.db_table,
    }
    with connection.schema_editor() as editor:
        for table in ours & existing:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    """In plain SQL, since `bulk_create` would stamp the present time on some columns."""
    known = columns_of(model)
    fields = [known[column] for column in columns]
    database = transaction.get_connection()
    quote = database.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    values = [
        [
            field.get_db_prep_save(None if value is None else field.to_python(value), database)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with database.cursor() as cursor:
        table = quote(model._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({places})", values)
