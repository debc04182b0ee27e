"""What "New tournament" can begin from: a common kind of event, or a past tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.models import Club, Stage, Tournament
from tournaments.services.setup.next_week import settings_of
from tournaments.services.setup.stages import build_stage


@dataclass(frozen=True)
class Kind:
    name: Any
    help: Any
    stages: Sequence[Mapping[str, Any]]
    variant: str = Tournament.Variant.PAIRS


USUAL = "evening"
KINDS = {
    USUAL: Kind(
        _("One evening, knockout"),
        _("A name is all it needs."),
        [{"format": "knockout"}],
    ),
    "groups": Kind(
        _("Groups, then a final"),
        _("Say how many groups. The first two of each go on to a knockout."),
        [{"format": "round-robin", "groups": 4}, {"format": "knockout"}],
    ),
    "heats": Kind(
        _("Heats over several evenings"),
        _(
            "This is the first evening. Make each of the others from it, and then a knockout"
            " for the final, whose Entrants page brings in those who qualified."
        ),
        [{"format": "knockout", "stop_at": 2}],
    ),
    "districts": Kind(
        _("Districts against districts"),
        _(
            "Enter each team with its district as its own club or town, and then write the"
            " calendar. Every game won scores, and each district's teams are added up."
        ),
        [{"format": "calendar", "rank_by": "games-won"}],
    ),
    "chiamata": Kind(
        _("Chiamata"),
        _("People enter alone, and play at tables of five."),
        [{"format": "tables"}],
        Tournament.Variant.CHIAMATA,
    ),
}


@dataclass(frozen=True)
class Beginning:
    """A tournament's settings before anything is typed."""

    details: Mapping[str, Any]
    stage_options: Sequence[Mapping[str, Any]]

    @classmethod
    def of_kind(cls, kind: Kind) -> "Beginning":
        details = {"variant": kind.variant, "hands_in": Tournament.HandsIn.GAMES_WON}
        return cls(details, kind.stages)

    @classmethod
    def like(cls, past: Tournament) -> "Beginning":
        details, stages = settings_of(past)
        return cls(details | {"starts_at": None}, stages)

    def unsaved(self, club: Club) -> tuple[Tournament, list[Stage]]:
        tournament = Tournament(club=club, **{"time_zone": club.time_zone, **self.details})
        numbered = enumerate(self.stage_options, 1)
        return tournament, [build_stage(tournament, number, one) for number, one in numbered]
