"""Ending by agreement."""

from django.utils.translation import gettext as _
from rest_framework import serializers

from tournaments.api.endpoints import ApiRequest, Values, post
from tournaments.api.fields import Body, Boolean
from tournaments.api.setup.tournaments import TournamentSerializer
from tournaments.models import Tournament
from tournaments.services.play import ending


class Agreement(Body):
    confirm = Boolean(help_text="Must be true.")

    def validate_confirm(self, confirm: bool) -> bool:
        if not confirm:
            raise serializers.ValidationError(_("This ends the tournament: send true to go ahead."))
        return confirm


@post("tournaments/<slug:pk>/end/", TournamentSerializer, body=Agreement, also=[409])
def end_tournament(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Finish it as it stands. Those still in a knockout share the best place."""
    ending.end(tournament, actor=request.user)
    return tournament


@post("tournaments/<slug:pk>/resume/", TournamentSerializer, also=[409])
def resume_tournament(request: ApiRequest, tournament: Tournament) -> Tournament:
    """Take back an early end. Play goes on from where it stopped."""
    ending.resume(tournament, actor=request.user)
    return tournament
