from functools import partial
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.api import access
from tournaments.api.endpoints import ANYONE, ApiRequest, Values, get, page_of, paged, patch
from tournaments.api.rounds import Schedule
from tournaments.models import Match, Tournament
from tournaments.selectors.matches import MatchCard, match_card, match_cards, matches_of
from tournaments.services.tournaments import schedule


class OptionalChoice(serializers.ChoiceField):
    """The database holds "none" as an empty string."""

    def __init__(self, choices: Any, **options: Any) -> None:
        super().__init__(choices, **{**options, "allow_null": True})

    def to_representation(self, value: Any) -> Any:
        return value or None


def _by_side(name: str, meaning: str, allow_null: bool = False) -> serializers.ListField:
    return serializers.ListField(
        source=f"match.{name}",
        child=serializers.IntegerField(),
        allow_null=allow_null,
        help_text=f"By side. {meaning}",
    )


class MatchSerializer(serializers.Serializer[MatchCard]):
    id = serializers.CharField(source="match.id")
    tournament = serializers.CharField(source="match.stage.tournament_id")
    stage = serializers.IntegerField(source="match.stage.number")
    round = serializers.IntegerField(source="match.round.number")
    round_name = serializers.CharField()
    number = serializers.IntegerField(source="match.number")
    group = serializers.IntegerField(source="match.group", allow_null=True)
    bracket = serializers.CharField(source="match.bracket", allow_blank=True)
    table = serializers.IntegerField(source="match.table", allow_null=True)
    starts_at = serializers.DateTimeField(allow_null=True, help_text="Its own, or its round's.")
    version = serializers.IntegerField(
        source="match.version", help_text="Rises with each revision or reseating."
    )
    state = serializers.ChoiceField(Match.State.choices, source="match.state")
    outcome = OptionalChoice(Match.Outcome.choices, source="match.outcome")
    sides = serializers.SerializerMethodField(help_text="Entrants' ids; empty if not known.")
    games = serializers.ListField(source="sheet.games", child=serializers.DictField())
    forfeit = serializers.ListField(source="sheet.forfeit", child=serializers.IntegerField())
    time_called = serializers.BooleanField(source="sheet.time_called")
    places = serializers.ListField(
        source="match.places",
        child=serializers.IntegerField(allow_null=True),
        help_text="By side, once it is over. Null for a side that is empty or has forfeited.",
    )
    games_won = _by_side("games_won", "So far.")
    points = _by_side("points", "Card points, if every game has them.", allow_null=True)
    scores = _by_side("scores", "Chiamata's running totals.", allow_null=True)
    rematch = serializers.BooleanField(
        source="match.rematch", help_text="In a Swiss: these two have already met."
    )
    published = serializers.BooleanField(
        source="match.round.published", help_text="False while its draw awaits review."
    )
    winner = serializers.IntegerField(source="match.winner", allow_null=True, help_text="A side.")

    def get_sides(self, card: MatchCard) -> list[list[str]]:
        return [[entrant.id for entrant in side.entrants] for side in card.sides]


@get("tournaments/<slug:pk>/matches/", page_of(MatchSerializer), needs=ANYONE)
def list_matches(request: Request, tournament: Tournament) -> Values:
    """In playing order."""
    matches = matches_of(tournament, unpublished=access.sees_unpublished(request, tournament))
    return paged(request, matches, partial(match_cards, tournament))


@get("matches/<slug:pk>/", MatchSerializer, needs=ANYONE)
def get_match(request: Request, match: Match) -> MatchCard:
    """With the sheet that counts."""
    return match_card(match)


@patch("matches/<slug:pk>/", MatchSerializer, body=Schedule)
def schedule_match(request: ApiRequest, match: Match, body: Values) -> MatchCard:
    """Give it a date of its own."""
    schedule(match, actor=request.user, **body)
    return match_card(match)
