"""How a stage comes by its matches. Most draw them; a feature can register another way."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, nullcontext

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.formats.format import Format
from tournaments.models import Stage
from tournaments.standings.ranking import Row
from tournaments.web.refusals import Reason


class Conduct:
    """Of a stage that is drawn by lot."""

    by_lot = True  # so its draw can be checked, or made again
    opening_action = ""  # what the history calls its opening, where no lot is drawn
    # Templates that it adds to the organiser's pages.
    own_step = ""  # in place of the card for the next step
    step_button = ""  # beside the button that takes the step, or the reasons that hold it up
    finished_button = ""
    print_button = ""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    def has_begun(self) -> bool:
        """From then on its format cannot be changed."""
        return self.stage.drawn_rounds.exists()

    def opening_label(self) -> str:
        return _("Make the draw") if self.stage.number == 1 else _("Draw the next stage")

    def round_name(self) -> str:
        """With a place for its `number`."""
        is_league = self.stage.traits.all_play_all
        return pgettext("league", "Round %(number)d") if is_league else _("Round %(number)d")

    def opening_blockers(self, field: Collection[str | None]) -> list[Reason]:
        """Why it cannot open with these entrants, beyond their number."""
        return []

    def closing_blockers(self) -> list[Reason] | None:
        """For a stage that closes without being opened. None if it must be played."""
        return None

    def fixed_matches(self, field: Sequence[str | None]) -> list[tuple[int, int, int]]:
        """Those that are not left to the draw: each one's round, and two places in `field`."""
        return []

    def given_rows(self) -> list[Row] | None:
        """Its table, if that does not come from matches."""
        return None

    def storing_the_draw(self) -> AbstractContextManager[None]:
        return nullcontext()

    def before_taking_back(self) -> None:
        """Keep whatever would be lost with its matches."""


_by_format: dict[str, type[Conduct]] = {}


def conducts(format_: Format) -> Callable[[type[Conduct]], type[Conduct]]:
    """Registers a class. The app imports each feature's `conduct` as it starts."""
    return lambda conduct: _by_format.setdefault(format_.name, conduct)


def conduct_of(stage: Stage) -> Conduct:
    return _by_format.get(stage.format, Conduct)(stage)
