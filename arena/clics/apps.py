from importlib import import_module

from django.apps import AppConfig


class ClicsConfig(AppConfig):
    name = "arena.clics"

    def ready(self) -> None:
        import_module("arena.clics.ghosts")
