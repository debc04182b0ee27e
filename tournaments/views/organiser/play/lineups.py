from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.fields import showing_refusals
from tournaments.forms.play.lineups import LineupForm
from tournaments.models import Match
from tournaments.selectors.play.matches import match_card
from tournaments.services.play.lineups import set_lineup
from tournaments.views.organiser.access import OrganiserRequest


def lineup(request: OrganiserRequest, match: Match) -> HttpResponse:
    card, tournament = match_card(match), match.stage.tournament
    if not (card.takes_sheet and card.has_teams):
        messages.error(request, _("This match is not between two teams."))
        return redirect("organiser:match", match.pk)
    form = LineupForm(request.POST or None, card=card)
    if form.is_valid():
        with showing_refusals(form):
            set_lineup(match, form.lineup(), actor=request.user)
            messages.success(request, _("The players are saved."))
            return redirect("organiser:match", match.pk)
    players = tournament.club.players.filter(anonymous=False)
    context = {"tournament": tournament, "card": card, "form": form, "suggestions": players}
    return render(request, "organiser/lineup.html", context)
