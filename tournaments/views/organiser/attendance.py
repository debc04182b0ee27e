"""Missing a round, coming back after a withdrawal, and rientro."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.selectors.entrants import card_of
from tournaments.services import attendance
from tournaments.views.organiser.access import OrganiserRequest, get_entrant
from tournaments.views.organiser.entrants import back_to_list
from tournaments.views.organiser.feedback import reporting_refusals


@login_required
@require_POST
def miss_round(request: OrganiserRequest, pk: str) -> HttpResponse:
    entrant, missing = get_entrant(request, pk), request.POST.get("missing") == "yes"
    done = _("Missing the next round: %(name)s") if missing else _("Back in play: %(name)s")
    with reporting_refusals(request):
        attendance.miss_next_round(entrant, missing, actor=request.user)
        messages.success(request, done % {"name": card_of(entrant).name})
    return back_to_list(entrant)


@login_required
@require_POST
def come_back(request: OrganiserRequest, pk: str) -> HttpResponse:
    entrant = get_entrant(request, pk)
    with reporting_refusals(request):
        attendance.reinstate(entrant, actor=request.user)
        messages.success(request, _("Back in play: %(name)s") % {"name": card_of(entrant).name})
    return back_to_list(entrant)


@login_required
@require_POST
def reenter(request: OrganiserRequest, pk: str) -> HttpResponse:
    entrant = get_entrant(request, pk)
    with reporting_refusals(request):
        attendance.reenter(entrant, actor=request.user)
        messages.success(request, _("Back in play: %(name)s") % {"name": card_of(entrant).name})
    return back_to_list(entrant)
