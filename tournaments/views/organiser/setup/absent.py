"""The question before a draw: leave out those who have not come?"""

from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.models import Tournament
from tournaments.selectors.setup.entrants import EntrantCard
from tournaments.services.setup.check_in import leave_out_absent
from tournaments.views.organiser.access import OrganiserRequest


def ask_about_absent(
    request: OrganiserRequest, tournament: Tournament, absent: Sequence[EntrantCard]
) -> HttpResponse | None:
    """The question, unless the request answers it for all of these. It posts back to the view."""
    if {card.id for card in absent} <= set(request.POST.getlist("asked")):
        return None
    context = {"tournament": tournament, "absent": absent}
    return render(request, "organiser/sign_ups/absent.html", context)


def leave_out_as_answered(
    request: OrganiserRequest, tournament: Tournament, absent: Sequence[EntrantCard]
) -> None:
    """Call it in the draw's transaction, so that a draw that is refused leaves nobody out."""
    ticked = request.POST.getlist("absent") if "leave_out" in request.POST else []
    if chosen := [card.id for card in absent if card.id in ticked]:
        leave_out_absent(tournament, among=chosen, actor=request.user)
