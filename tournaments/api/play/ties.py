"""Ties that no tie-break settles."""

from rest_framework import serializers

from tournaments.api.endpoints import ApiRequest, Values, get, page_of, paged, post
from tournaments.api.fields import Answer, Body, Boolean, Integer, Texts
from tournaments.api.problems import AffectedSerializer
from tournaments.api.setup.tournaments import TournamentSerializer
from tournaments.models import Tournament
from tournaments.selectors.play.ties import Stake, open_ties
from tournaments.services.play import ties


class TieSerializer(Answer):
    stage = Integer(source="stage.number")
    entrants = Texts()
    decides = serializers.ChoiceField([stake.value for stake in Stake])
    at_cut = Boolean(help_text="It holds up the next step. Any other tie may be left as it is.")


class Settlement(Body):
    entrants = Texts(help_text="All those in the tie. After a play-off, best first.")
    method = serializers.ChoiceField([ties.PLAY_OFF, ties.LOT])
    confirm = Boolean(default=False, help_text="Allows later results to be voided.")


class Reopening(Body):
    entrants = Texts(required=False, help_text="Who played it. Without them, the last one.")


@get("tournaments/<slug:pk>/ties/", page_of(TieSerializer))
def list_ties(request: ApiRequest, tournament: Tournament) -> Values:
    """Those for a qualifying place, a bye or first place, in stages that have been played out."""
    return paged(request, open_ties(tournament))


@post(
    "tournaments/<slug:pk>/ties/settle/",
    {200: TournamentSerializer, 409: AffectedSerializer},
    body=Settlement,
)
def settle_tie(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Record a play-off, or have a lot drawn. The standings then show the order."""
    ties.settle_tie(tournament, actor=request.user, **body)
    return tournament


@post("tournaments/<slug:pk>/ties/reopen/", TournamentSerializer, body=Reopening, also=[409])
def reopen_play_off(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Take back a play-off. A lot, once drawn, stands."""
    ties.reopen_play_off(tournament, actor=request.user, **body)
    return tournament
