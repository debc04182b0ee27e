"""Every match round by round, with the changes that can be made to a draw."""

from itertools import groupby

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.schedule import ScheduleForm
from tournaments.forms.sheets import SwapForm
from tournaments.models import Match, Round
from tournaments.selectors.matches import match_cards, matches_of
from tournaments.services.refusals import Refusal
from tournaments.services.swaps import swap_entrants
from tournaments.services.tournaments import schedule
from tournaments.views.organiser.access import (
    OrganiserRequest,
    get_match,
    get_round,
    get_tournament,
)


@login_required
def matches(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
    form = SwapForm(request.POST or None, tournament=tournament)
    if form.is_valid():
        try:
            swap_entrants(*form.entrants(), actor=request.user)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("They have changed places."))
            return redirect("organiser:matches", pk)
    in_order = matches_of(tournament).order_by("stage__number", "round__number", "number")
    cards = match_cards(tournament, in_order.exclude(outcome=Match.Outcome.NOT_NEEDED))
    rounds = [(round_, list(own)) for round_, own in groupby(cards, lambda card: card.match.round)]
    context = {"tournament": tournament, "rounds": rounds, "swap_form": form}
    return render(request, "organiser/matches.html", context)


@login_required
def round_date(request: OrganiserRequest, pk: str) -> HttpResponse:
    return _set_date(request, get_round(request, pk))


@login_required
def match_date(request: OrganiserRequest, pk: str) -> HttpResponse:
    return _set_date(request, get_match(request, pk))


def _set_date(request: OrganiserRequest, subject: Round | Match) -> HttpResponse:
    form = ScheduleForm(request.POST or None, subject=subject)
    if form.is_valid():
        schedule(subject, form.cleaned_data["starts_at"], actor=request.user)
        messages.success(request, _("The date is saved."))
        return redirect("organiser:matches", subject.stage.tournament_id)
    context = {
        "tournament": subject.stage.tournament,
        "number": subject.number,
        "is_round": isinstance(subject, Round),
        "form": form,
    }
    return render(request, "organiser/date.html", context)
