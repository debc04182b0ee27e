import gc
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from django.apps import AppConfig


def of_each_feature(module: str) -> list[ModuleType]:
    """Imports the module of that name from each folder that has one."""
    folders = (one.name for one in iter_modules([str(Path(__file__).parent)]) if one.ispkg)
    names = (f"{__package__}.{folder}.{module}" for folder in folders)
    return [import_module(name) for name in names if find_spec(name)]


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        # Services know the tasks by name only, and the web process may have to run them itself.
        import_module("tournaments.tasks")
        of_each_feature("conduct")
        of_each_feature("words")
        # Ranking a large field makes objects by the hundred thousand, and at Python's default
        # threshold the collector would keep walking them all.
        # Its passes are then rare, so each goes deeper, or old pages would pile up between them.
        gc.set_threshold(50_000, 1, 1)
