from importlib import import_module

from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "arena.standings"

    def ready(self) -> None:
        import_module("arena.standings.keeper")
