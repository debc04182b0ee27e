"""Whether phones enter scores, and each entrant's link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments.addresses import room_url, room_warning
from tournaments.files.qr import qr_svg
from tournaments.forms.reports import ReportingForm
from tournaments.selectors.entrants import card_of, cards_by_name
from tournaments.selectors.links import entrant_path
from tournaments.services.links import renew_link
from tournaments.services.tournaments import update_tournament
from tournaments.views.organiser.access import OrganiserRequest, get_entrant, get_tournament
from tournaments.views.organiser.feedback import reporting_refusals


@login_required
@require_POST
def reporting(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament, form = get_tournament(request, pk), ReportingForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("Choose who enters the scores."))
        return redirect("organiser:room", pk)
    with reporting_refusals(request):
        update_tournament(tournament, form.cleaned_data, actor=request.user)
        messages.success(request, _("Saved."))
    return redirect("organiser:room", pk)


@login_required
@require_safe
def links(request: OrganiserRequest, pk: str) -> HttpResponse:
    """Names only: a screen full of codes would let anyone at the desk scan someone else's."""
    tournament = get_tournament(request, pk)
    cards = cards_by_name(tournament)
    context = {"tournament": tournament, "entrants": cards}
    return render(request, "organiser/room/links.html", context)


@login_required
@require_safe
@never_cache
def link(request: OrganiserRequest, pk: str) -> HttpResponse:
    entrant = get_entrant(request, pk)
    url = room_url(request, entrant_path(entrant.pk, entrant.link_key))
    context = {
        "tournament": entrant.tournament,
        "entrant": card_of(entrant),
        "url": url,
        "qr": qr_svg(url),
        "warning": room_warning(request),
    }
    return render(request, "organiser/room/link.html", context)


@login_required
@require_POST
def renew(request: OrganiserRequest, pk: str) -> HttpResponse:
    with reporting_refusals(request):
        renew_link(get_entrant(request, pk), actor=request.user)
        messages.success(request, _("This is the new link. The old one no longer works."))
    return redirect("organiser:room_link", pk)
