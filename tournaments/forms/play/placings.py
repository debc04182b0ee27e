"""Placings as a list, which starts from those already given."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from tournaments.forms.transfer.imports import ImportForm
from tournaments.models import Stage
from tournaments.selectors.play.placings import given_places
from tournaments.selectors.setup.entrants import entrant_cards, team_size
from tournaments.services.transfer.import_plans import ENTRANT_COLUMNS
from tournaments.services.transfer.import_rows import Plan, Source


class PlacingsForm(ImportForm):
    def __init__(
        self, data: Any, files: Any, stage: Stage, planner: Callable[[Source], Plan]
    ) -> None:
        size = team_size(stage.tournament)
        super().__init__(data, files, size=size, columns=ENTRANT_COLUMNS, planner=planner)
        self.fields.pop("alone", None)
        text, example = self.fields["text"], " / ".join(["Rossi", "Bianchi", "Verdi"][:size])
        text.label, text.initial = _("The placings, best first"), _as_text(stage)
        text.help_text = _(
            "One on each line, such as “1. %(players)s”. Give the same number to those who share "
            "a place. Names that are not entered yet will be."
        ) % {"players": example}


def _as_text(stage: Stage) -> str:
    cards, lines = entrant_cards(stage.tournament), list[str]()
    for place in given_places(stage):
        rank = len(lines) + 1
        for card in map(cards.__getitem__, place):
            team = f"{card.team_name}: " if card.team_name else ""
            lines.append(f"{rank}. {team}{card.player_names}")
    return "\n".join(lines)
