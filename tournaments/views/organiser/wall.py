"""What the organiser puts on the screen, and the one printed sheet that is secret."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments.addresses import room_url, room_warning
from tournaments.files.qr import qr_svg
from tournaments.forms.fields import whole_number
from tournaments.models import Tournament
from tournaments.selectors.entrants import entrant_cards
from tournaments.selectors.links import entrant_path
from tournaments.services import clock
from tournaments.services.refusals import Refusal
from tournaments.services.tournaments import update_tournament
from tournaments.views.organiser.access import OrganiserRequest, get_tournament


@login_required
@require_POST
def announce(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
    typed = "" if "clear" in request.POST else request.POST.get("announcement", "")
    text = " ".join(typed.replace("\0", " ").split())
    return _attempt(
        request,
        tournament,
        lambda: update_tournament(tournament, {"announcement": text}, actor=request.user),
        _("The announcement is on the screen.") if text else _("The announcement is gone."),
    )


@login_required
@require_POST
def start_clock(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
    return _attempt(
        request,
        tournament,
        lambda: clock.start_clock(tournament, _minutes(request), actor=request.user),
        _("The clock has started."),
    )


@login_required
@require_POST
def extend_clock(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
    return _attempt(
        request,
        tournament,
        lambda: clock.extend_clock(tournament, _minutes(request), actor=request.user),
        _("The clock has been extended."),
    )


@login_required
@require_POST
def stop_clock(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
    return _attempt(
        request,
        tournament,
        lambda: clock.stop_clock(tournament, actor=request.user),
        _("The clock has been stopped."),
    )


@login_required
@require_safe
@never_cache
def cards(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
    site = room_url(request, "/").removesuffix("/")
    keys = dict(tournament.entrants.filter(withdrawn=False).values_list("pk", "link_key"))
    addresses = [
        (entrant, site + entrant_path(entrant.id, keys[entrant.id]))
        for entrant in entrant_cards(tournament).values()
        if entrant.id in keys
    ]
    printed = [(entrant, address, qr_svg(address)) for entrant, address in addresses]
    context = {"tournament": tournament, "cards": printed, "warning": room_warning(request)}
    return render(request, "print/cards.html", context)


def _minutes(request: OrganiserRequest) -> int:
    # The service refuses 0, saying what it takes.
    return whole_number(request.POST.get("minutes", "")) or 0


def _attempt(
    request: OrganiserRequest, tournament: Tournament, change: Callable[[], None], done: str
) -> HttpResponse:
    try:
        change()
    except Refusal as refusal:
        messages.error(request, str(refusal))
        context = {"tournament": tournament, "typed": request.POST}
        return render(request, "organiser/room/room.html", context)
    messages.success(request, done)
    return redirect("organiser:room", tournament.pk)
