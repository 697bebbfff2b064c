"""Serves the apps' static folders where they lie, so that nothing has to be collected."""

from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from servestatic import ServeStaticASGI


def with_static_files(application: Any) -> Any:
    server = ServeStaticASGI(application)
    for app in apps.get_app_configs():
        if (folder := Path(app.path) / "static").is_dir():
            server.add_files(folder, prefix=settings.STATIC_URL)
    return server
