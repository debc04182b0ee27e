import gc
from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        # Services know the tasks by name only, and the web process may have to run them itself.
        import_module("tournaments.tasks")
        # Ranking a large field makes objects by the hundred thousand, and at Python's default
        # threshold the collector would keep walking them all.
        # Its passes are then rare, so each goes deeper, or old pages would pile up between them.
        gc.set_threshold(50_000, 1, 1)
