from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        # Services know the tasks by name only, and the web process may have to run them itself.
        import_module("tournaments.tasks")
