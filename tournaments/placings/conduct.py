"""A stage with no matches, whose table is the places that the organiser gave."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.formats import placings
from tournaments.models import Tournament
from tournaments.placings.selectors import given_places
from tournaments.play.conduct import Conduct, conducts
from tournaments.standings.ranking import Row, rank
from tournaments.standings.tally import TableRules
from tournaments.web.refusals import Reason


@conducts(placings.FORMAT)
class ByPlacings(Conduct):
    by_lot = False
    own_step = "placings/parts/step.html"
    finished_button = "placings/parts/finished_button.html"

    def has_begun(self) -> bool:
        return self.stage.tournament.state == Tournament.State.FINISHED

    def closing_blockers(self) -> list[Reason]:
        missing = Reason("no-placings", _("Give the placings first."))
        return [] if given_places(self.stage) else [missing]

    def given_rows(self) -> list[Row]:
        """Those who were given no place share the last, unless they have withdrawn."""
        if not (places := given_places(self.stage)):
            return []
        placed = {pk for place in places for pk in place}
        playing = self.stage.tournament.entrants.filter(withdrawn=False).values_list(
            "pk", flat=True
        )
        ranks: dict[str, int] = {}
        for place in [*places, [pk for pk in playing if pk not in placed]]:
            ranks |= dict.fromkeys(place, len(ranks) + 1)
        blank = {row.entrant: row for row in rank(list(ranks), [], TableRules(()))}
        return [
            replace(blank[pk], rank=place, decided_by=None, tie=None) for pk, place in ranks.items()
        ]
