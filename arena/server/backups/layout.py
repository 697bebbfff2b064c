"""What saving and restoring agree on."""

from typing import Any

from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from msgspec import Struct

CONTENTS = "arena-backup.json"
TABLES, FILES, SECRETS = "tables/", "files/", "secrets/"

Migration = tuple[str, str]


class Contents(Struct):
    migrations: list[Migration]
    # By the model's label.
    columns: dict[str, list[str]]


def models_after(migrations: list[Migration]) -> dict[str, type[Model]]:
    """By label, as they were then, which may be before an upgrade."""
    apps: Apps = MigrationLoader(connection).project_state(migrations).apps
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: model for model in models if not model._meta.proxy}


def columns_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.concrete_fields}
