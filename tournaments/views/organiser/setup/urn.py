from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.formats.knockout import first_lines
from tournaments.forms.fields import showing_refusals
from tournaments.forms.setup.urn import UrnForm
from tournaments.models import Tournament
from tournaments.selectors.setup.entrants import entrant_cards
from tournaments.selectors.setup.sign_ups import not_come
from tournaments.services.play.steps import advance
from tournaments.services.setup.urn import follow_urn
from tournaments.views.organiser.access import OrganiserRequest


def urn(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    """Takes the order in which the entrants came out, and makes that the draw."""
    cards = (card for card in entrant_cards(tournament).values() if not card.withdrawn)
    entrants = sorted(cards, key=lambda card: card.number)
    form = UrnForm(request.POST or None, entrants=entrants)
    if form.is_valid():
        with showing_refusals(form), transaction.atomic():
            follow_urn(tournament, form.cleaned_data["order"], actor=request.user)
            advance(tournament, actor=request.user)
            return redirect("organiser:desk", tournament.pk)
    stage = tournament.stages.get(number=1)
    has_byes = stage.is_bracket and len(entrants) > stage.survivors
    byes = first_lines(len(entrants), stage.survivors).count(None) if has_byes else 0
    context = {"tournament": tournament, "form": form, "entrants": entrants, "stage": stage}
    context |= {"byes": byes, "absent": not_come(tournament)}
    return render(request, "organiser/urn.html", context)
