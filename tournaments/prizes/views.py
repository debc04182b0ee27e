from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.models import Tournament
from tournaments.play.entrant_cards import cards_by_name
from tournaments.prizes.selectors import awardees, special_prizes
from tournaments.prizes.services import give_prize, take_back_prize
from tournaments.web.views import OrganiserRequest, reporting_refusals


def prizes(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        service = take_back_prize if "take_back" in request.POST else give_prize
        prize, entrant = request.POST.get("prize", ""), request.POST.get("entrant", "")
        with reporting_refusals(request):
            service(tournament, prize, entrant, actor=request.user)
        return redirect("organiser:special_prizes", tournament.pk)
    context = {"prizes": special_prizes(tournament), "entrants": cards_by_name(tournament)}
    return render(request, "prizes/special.html", {"tournament": tournament, **context})


def certificates(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    """For organisers alone, since they bear full names."""
    context = {"tournament": tournament, "awardees": awardees(tournament)}
    return render(request, "paper/certificates.html", context)
