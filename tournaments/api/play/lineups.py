"""Who plays, or who played, one match."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.api.endpoints import ANYONE, ApiRequest, Values, get, put
from tournaments.api.fields import Answer, Body, Texts
from tournaments.models import Match
from tournaments.selectors.play.matches import match_card
from tournaments.services.club.players import PlayerChoice
from tournaments.services.play.lineups import set_lineup


class LineupSerializer(Answer):
    sides = serializers.ListField(child=Texts(), help_text="The players' names, by side.")


class NewLineup(Body):
    sides = serializers.ListField(
        child=Texts(max_length=3), max_length=2, help_text="The players' names, by side."
    )


@get("matches/<slug:pk>/players/", LineupSerializer, needs=ANYONE)
def get_lineup(request: Request, match: Match) -> Values:
    """Those who played it or, before its first game, those who are due to."""
    card = match_card(match)
    names = card.seat_names
    return {"sides": [names[side.number :: len(card.sides)] for side in card.sides]}


@put("matches/<slug:pk>/players/", LineupSerializer, body=NewLineup, also=[409])
def put_lineup(request: ApiRequest, match: Match, body: Values) -> Values:
    """Before its first game they take over from here on. After it, this match alone changes."""
    sides = [[PlayerChoice(name) for name in names] for names in body["sides"]]
    set_lineup(match, sides, actor=request.user)
    return get_lineup(request, match)
