from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.models import Match
from tournaments.play.matches.cards import MatchCard
from tournaments.play.ranking.victory import victory_points_of
from tournaments.web.api.fields import Answer, Boolean, Integer, Integers, Moment, Text


class OptionalChoice(serializers.ChoiceField):
    """The database holds "none" as an empty string."""

    def __init__(self, choices: Any, **options: Any) -> None:
        super().__init__(choices, **{**options, "allow_null": True})

    def to_representation(self, value: Any) -> Any:
        return value or None


def _by_side(name: str, meaning: str, allow_null: bool = False) -> Integers:
    return Integers(source=f"match.{name}", allow_null=allow_null, help_text=f"By side. {meaning}")


class MatchSerializer(Answer):
    id = Text(source="match.id")
    tournament = Text(source="match.stage.tournament_id")
    stage = Integer(source="match.stage.number")
    round = Integer(source="match.round.number")
    round_name = Text()
    number = Integer(source="match.number")
    group = Integer(source="match.group", allow_null=True)
    waiting_since = Moment(allow_null=True, help_text="While it is called and has no game yet.")
    bracket = Text(source="match.bracket", allow_blank=True)
    table = Integer(source="match.table", allow_null=True)
    starts_at = Moment(allow_null=True, help_text="Its own, or its round's.")
    to_be_arranged = serializers.BooleanField(source="match.awaits_a_date")
    venue = Text(allow_blank=True, help_text="If it has one of its own.")
    version = Integer(source="match.version", help_text="Rises with each revision or reseating.")
    state = serializers.ChoiceField(Match.State.choices, source="match.state")
    outcome = OptionalChoice(Match.Outcome.choices, source="match.outcome")
    sides = serializers.SerializerMethodField(help_text="Entrants' ids; empty if not known.")
    games = serializers.ListField(source="sheet.single_games", child=serializers.DictField())
    entries = serializers.ListField(
        source="sheet.games",
        child=serializers.DictField(),
        help_text="The whole sheet: `games`, with any score line or totals in place among them.",
    )
    forfeit = Integers(
        source="sheet.forfeit",
    )
    time_called = Boolean(source="sheet.time_called")
    places = serializers.ListField(
        source="match.places",
        child=Integer(allow_null=True),
        help_text="By side, once it is over. Null for a side that is empty or has forfeited.",
    )
    games_won = _by_side("games_won", "So far. Totals that were sent alone add none.")
    points = _by_side(
        "points",
        "In the tournament's game, if every entry has them, or the totals sent alone.",
        allow_null=True,
    )
    scores = _by_side("scores", "Chiamata's running totals.", allow_null=True)
    victory_points = serializers.SerializerMethodField(
        help_text="By side, once it is over, in a stage that is ranked by them."
    )
    running = Integers(
        allow_null=True,
        help_text="By side. The score of a game that has more deals to come.",
    )
    rematch = Boolean(
        source="match.rematch", help_text="In a Swiss or a Mitchell: these two have already met."
    )
    published = Boolean(
        source="match.round.published", help_text="False while its draw awaits review."
    )
    winner = Integer(source="match.winner", allow_null=True, help_text="A side.")

    def get_victory_points(self, card: MatchCard) -> list[int] | None:
        return victory_points_of(card.match)

    def get_sides(self, card: MatchCard) -> list[list[str]]:
        return [[entrant.id for entrant in side.entrants] for side in card.sides]


@extend_schema_field(
    {
        "type": "object",
        "description": "A deal, as `points` by side, `tricks` or a Scopa `pile` with `sweeps`, and "
        "with any `declared` or `all_tricks`; a whole game's final `score`; or its `winner`. "
        "`game` names the card game, and is by default the one that is due.",
        "example": {"points": [74, 46]},
    }
)
class GameRecord(serializers.JSONField):
    """Passed on untouched: the rules engine is the only judge."""
