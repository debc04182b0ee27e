"""Answering sign-ups, and checking people in at the door."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.addresses.selectors import room_url, room_warning
from tournaments.entrants import check_in as arrivals
from tournaments.entrants.check_in import takes_sign_ups
from tournaments.entrants.forms import EntrantForm
from tournaments.entrants.services import update_entrant
from tournaments.models import Entrant, Registration, Tournament
from tournaments.play.entrant_cards import cards_by_name, head_counts
from tournaments.play.till import takings_of
from tournaments.setup.services import update_tournament
from tournaments.sign_ups import services
from tournaments.sign_ups.forms import SignUpSettingsForm, as_typed
from tournaments.sign_ups.selectors import free_seats, overtaken_by, queue, sign_up_of
from tournaments.web.forms import showing_refusals
from tournaments.web.qr import qr_svg
from tournaments.web.views import OrganiserRequest, reporting_refusals


def waiting_list(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    settings = {name: getattr(tournament, name) for name in SignUpSettingsForm.base_fields}
    form = SignUpSettingsForm(request.POST if request.method == "POST" else None, initial=settings)
    if form.is_valid():
        with showing_refusals(form):
            update_tournament(tournament, form.cleaned_data, actor=request.user)
            messages.success(request, _("Sign-up settings saved."))
            return redirect("organiser:room_sign_ups", tournament.pk)
    address = room_url(request, reverse("public:sign_up", args=[tournament.pk]))
    context = {
        "tournament": tournament,
        "form": form,
        "is_open": takes_sign_ups(tournament),
        "warning": room_warning(request),
        "address": address,
        "qr": qr_svg(address),
        "queue": queue(tournament),
        "answered": tournament.registrations.exclude(state=Registration.State.WAITING),
    }
    return render(request, "sign_ups/sign_ups.html", context)


def approve(request: OrganiserRequest, registration: Registration) -> HttpResponse:
    """Approve at once, unless a name is ambiguous or others are ahead in the queue: then ask."""
    tournament, entrant = registration.tournament, sign_up_of(registration).entrant
    if entrant and registration.state == Registration.State.APPROVED:
        return _back(request, tournament)
    answered = "player_1" in request.POST
    kept = services.kept_details(registration)
    typed = request.POST if answered else as_typed(registration) | kept
    form = EntrantForm(typed, tournament=tournament, entrant=entrant)
    has_room = (free_seats(tournament) or 0) >= len(registration.names)
    overtaken = overtaken_by(registration) if has_room else []
    if form.is_valid() and (answered or not overtaken):
        with showing_refusals(form):
            services.approve(registration, form.entry(), actor=request.user)
            messages.success(request, _("Added: %(name)s") % {"name": registration})
            return _back(request, tournament)
    context = {"tournament": tournament, "registration": registration, "form": form}
    return render(request, "sign_ups/approve.html", context | {"overtaken": overtaken})


def decline(request: OrganiserRequest, registration: Registration) -> HttpResponse:
    with reporting_refusals(request, _("Declined: %(name)s") % {"name": registration}):
        services.decline(registration, actor=request.user)
    return _back(request, registration.tournament)


def check_in(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    cards = cards_by_name(tournament)
    context = {"tournament": tournament, "entrants": cards, **head_counts(cards)}
    context["takings"] = takings_of(tournament, cards)
    return render(request, "sign_ups/check_in.html", context)


def tick(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    with reporting_refusals(request):
        if "paid" in request.POST:
            update_entrant(entrant, paid=request.POST["paid"] == "yes", actor=request.user)
        if "here" in request.POST:
            arrivals.check_in(entrant, request.POST["here"] == "yes", actor=request.user)
    return redirect("organiser:room_check_in", entrant.tournament_id)


def leave_out(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    done = _("Only those who are here will be drawn. Check a latecomer in to bring them back.")
    with reporting_refusals(request, done):
        arrivals.leave_out_absent(tournament, actor=request.user)
    from_urn = request.GET.get("from") == "entrant_urn"
    return redirect(
        "organiser:entrant_urn" if from_urn else "organiser:room_check_in", tournament.pk
    )


def _back(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    if request.GET.get("from") == "room_sign_ups":
        return redirect("organiser:room_sign_ups", tournament.pk)
    return redirect(reverse("organiser:entrants", args=[tournament.pk], fragment="field"))
