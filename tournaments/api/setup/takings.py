from tournaments.api.endpoints import ApiRequest, get
from tournaments.api.fields import Answer, Integer, Number, Text
from tournaments.models import Tournament
from tournaments.selectors.setup.entrants import entrant_cards
from tournaments.selectors.setup.takings import Takings, takings_of


class DebtSerializer(Answer):
    entrant = Text(source="entrant.id")
    number = Integer(source="entrant.number")
    name = Text(source="entrant.name")
    amount = Number()


class TakingsSerializer(Answer):
    taken = Number(help_text="The fees of those marked as paid, even if they have withdrawn.")
    owed = Number()
    debts = DebtSerializer(many=True)


@get("tournaments/<slug:pk>/takings/", TakingsSerializer)
def get_takings(request: ApiRequest, tournament: Tournament) -> Takings:
    """In euros, at the tournament's `fee`."""
    return takings_of(tournament, entrant_cards(tournament).values())
