"""Missing a round, coming back after a withdrawal, and rientro."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.models import Entrant
from tournaments.selectors.entrants import card_of
from tournaments.services import attendance
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.views.organiser.entrants import back_to_list
from tournaments.views.organiser.feedback import reporting_refusals


def miss_round(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    missing = request.POST.get("missing") == "yes"
    done = _("Missing the next round: %(name)s") if missing else _("Back in play: %(name)s")
    with reporting_refusals(request, done % {"name": card_of(entrant)}):
        attendance.miss_next_round(entrant, missing, actor=request.user)
    return back_to_list(entrant)


def come_back(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    with reporting_refusals(request, _("Back in play: %(name)s") % {"name": card_of(entrant)}):
        attendance.reinstate(entrant, actor=request.user)
    return back_to_list(entrant)


def reenter(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    with reporting_refusals(request, _("Back in play: %(name)s") % {"name": card_of(entrant)}):
        attendance.reenter(entrant, actor=request.user)
    return back_to_list(entrant)
