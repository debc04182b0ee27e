"""Taking entries. Every action is a plain form; a script only spares the page a reload."""

from collections.abc import Sequence

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.entrants import services
from tournaments.entrants.check_in import leave_out_absent, not_come
from tournaments.entrants.forms import EntrantForm, PositionForm, UrnForm
from tournaments.entrants.phone_numbers import ways_to_reach
from tournaments.formats.knockout import first_lines
from tournaments.models import Entrant, Player, Tournament
from tournaments.play.attendance import services as attendance_services
from tournaments.play.attendance.selectors import (
    absentees,
    is_removable,
    is_still_in,
    late_entry,
    next_in_line,
    reentered,
    reentry_match,
    round_to_miss,
    table_ended_by,
)
from tournaments.play.entrant_cards import (
    EntrantCard,
    card_of,
    cards_by_name,
    entrant_cards,
    head_counts,
    team_size,
)
from tournaments.play.progress import next_step
from tournaments.play.ranking.rows import adjustable_stages
from tournaments.play.stages import current_stage
from tournaments.play.steps import advance
from tournaments.play.till import takings_of
from tournaments.play.words.money import euros
from tournaments.players.selectors import by_name
from tournaments.web.forms import showing_refusals
from tournaments.web.views import OrganiserRequest, reporting_refusals


def entrants(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    form = EntrantForm(request.POST or None, tournament=tournament)
    if form.is_valid():
        with showing_refusals(form):
            (added,) = services.add_entrants(tournament, [form.entry()], actor=request.user)
            return redirect(
                reverse("organiser:entrants", args=[tournament.pk], query={"added": added.pk})
            )
    cards, size = entrant_cards(tournament), team_size(tournament)
    playing = [card for card in cards.values() if not card.withdrawn]
    late = late_entry(tournament)
    context = {
        "tournament": tournament,
        "form": form,
        "late": late,
        "taking_entries": late is None or late.possible,
        "absentees": absentees(tournament),
        "reentered": reentered(tournament),
        "added": cards.get(request.GET.get("added", "")),
        "teams": [card for card in cards.values() if len(card.players) == size],
        "waiting": [card for card in cards.values() if len(card.players) < size],
        "complete": [card for card in playing if len(card.players) == size],
        **head_counts(playing),
        "takings": takings_of(tournament, cards.values()),
        "suggestions": _not_entered(tournament),
        "step": None if late else next_step(tournament),
    }
    return render(request, "entrants/entrants.html", context)


def edit(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    tournament, card = entrant.tournament, card_of(entrant)
    form = EntrantForm(request.POST or None, tournament=tournament, entrant=card)
    back = reverse("organiser:entrants", args=[tournament.pk], fragment="field")
    if request.GET.get("from") == "room_check_in":
        back = reverse("organiser:room_check_in", args=[tournament.pk])
    if form.is_valid():
        with showing_refusals(form):
            services.update_entrant(entrant, actor=request.user, **form.changes())
            messages.success(request, _("Saved: %(name)s") % {"name": card_of(entrant).name})
            _ask_whose_phone(request, entrant, card)
            return redirect(back)
    context = {
        "tournament": tournament,
        "entrant": card,
        "form": form,
        "back": back,
        "next_round": round_to_miss(entrant),
        "absentees": absentees(tournament),
        "can_adjust": bool(adjustable_stages(entrant)),
        "can_reenter": reentry_match(tournament, entrant) is not None,
        "can_remove": tournament.state != Tournament.State.FINISHED and is_removable(entrant),
        "late": None if entrant.seeds.exists() else late_entry(tournament),
        "suggestions": _not_entered(tournament),
    }
    return render(request, "entrants/entrant.html", context)


def _ask_whose_phone(request: OrganiserRequest, entrant: Entrant, before: EntrantCard) -> None:
    phone = entrant.phone
    entrant.refresh_from_db()
    if phone and phone == entrant.phone and set(before.players) - set(card_of(entrant).players):
        message = _("The phone is still %(phone)s. Change it if it belongs to whoever has left.")
        messages.warning(request, message % {"phone": phone})


def counter_list(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    takings, phones = takings_of(tournament, cards_by_name(tournament)), ways_to_reach(tournament)
    lines = [(account, phones.get(account.entrant.id, "")) for account in takings.accounts]
    context = {"tournament": tournament, "takings": takings, "lines": lines}
    return render(request, "entrants/counter.html", context)


def mark_paid(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    with reporting_refusals(request):
        services.update_entrant(entrant, paid=request.POST.get("paid") == "yes", actor=request.user)
    return redirect("organiser:entrants", entrant.tournament_id)


def remove(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    done = _("Removed: %(name)s") % {"name": card_of(entrant)}
    if entrant.amount_paid:
        message = _("Removed: %(name)s. Give back %(amount)s, which has left the takings.")
        done = message % {"name": card_of(entrant), "amount": euros(entrant.amount_paid)}
    with reporting_refusals(request, done):
        services.remove_entrant(entrant, actor=request.user)
    return redirect("organiser:entrants", entrant.tournament_id)


def withdraw(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    card = card_of(entrant)
    if request.method != "POST":
        tournament = entrant.tournament
        context = {
            "tournament": tournament,
            "entrant": card,
            "stage": current_stage(tournament),
            "ended": table_ended_by(entrant),
            "heirs": list(entrant_cards(tournament, next_in_line(entrant)).values()),
        }
        return render(request, "entrants/entrant_withdraw.html", context)
    pass_seat_on = "pass_seat_on" in request.POST
    with reporting_refusals(request, _("Withdrawal recorded: %(name)s") % {"name": card.name}):
        attendance_services.withdraw(entrant, actor=request.user, pass_seat_on=pass_seat_on)
    if pass_seat_on:
        return redirect("organiser:desk", entrant.tournament_id)
    return _back_to_list(entrant)


def draw_teams(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    absent = [card for card in not_come(tournament) if len(card.players) == 1]
    if question := ask_about_absent(request, tournament, absent):
        return question
    with reporting_refusals(request, _("The teams have been drawn.")), transaction.atomic():
        leave_out_as_answered(request, tournament, absent)
        services.draw_teams(tournament, actor=request.user)
    return redirect("organiser:entrants", tournament.pk)


def seeding(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    """The order of the list. Posting here shuffles it."""
    if request.method == "POST":
        with reporting_refusals(request):
            services.order_entrants(tournament, None, actor=request.user)
        return redirect("organiser:entrant_seeding", tournament.pk)
    context = {
        "tournament": tournament,
        "stage": tournament.stages.get(number=1),
        "entrants": entrant_cards(tournament).values(),
    }
    return render(request, "entrants/entrant_seeding.html", context)


def move(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    order = list(entrant.tournament.entrants.exclude(pk=entrant.pk).values_list("pk", flat=True))
    form, last = PositionForm(request.POST), len(order) + 1
    if form.is_valid() and form.cleaned_data["position"] <= last:
        order.insert(form.cleaned_data["position"] - 1, entrant.pk)
        with reporting_refusals(request):
            services.order_entrants(entrant.tournament, order, actor=request.user)
    else:
        messages.error(request, _("Type a position from 1 to %(last)d.") % {"last": last})
    return redirect("organiser:entrant_seeding", entrant.tournament_id)


def miss_round(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    missing = request.POST.get("missing") == "yes"
    done = _("Missing the next round: %(name)s") if missing else _("Back in play: %(name)s")
    with reporting_refusals(request, done % {"name": card_of(entrant)}):
        attendance_services.miss_next_round(entrant, missing, actor=request.user)
    return _back_to_list(entrant)


def come_back(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    name = {"name": card_of(entrant)}
    with reporting_refusals(request):
        attendance_services.reinstate(entrant, actor=request.user)
        if is_still_in(entrant):
            messages.success(request, _("Back in play: %(name)s") % name)
        else:
            still_out = _("%(name)s: no longer withdrawn, but with no match left to play.")
            messages.warning(request, still_out % name)
    return _back_to_list(entrant)


def reenter(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    with reporting_refusals(request, _("Back in play: %(name)s") % {"name": card_of(entrant)}):
        attendance_services.reenter(entrant, actor=request.user)
    return _back_to_list(entrant)


def _back_to_list(entrant: Entrant) -> HttpResponse:
    """Scroll past the entry form, which on a phone would push the message out of sight."""
    return redirect(reverse("organiser:entrants", args=[entrant.tournament_id], fragment="field"))


def _not_entered(tournament: Tournament) -> list[Player]:
    return by_name(tournament.club.players.exclude(pk__in=services.entered_players(tournament)))


def urn(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    """Takes the order in which the entrants came out, and makes that the draw."""
    cards = (card for card in entrant_cards(tournament).values() if not card.withdrawn)
    entrants = sorted(cards, key=lambda card: card.number)
    form = UrnForm(request.POST or None, entrants=entrants)
    if form.is_valid():
        with showing_refusals(form), transaction.atomic():
            services.follow_urn(tournament, form.cleaned_data["order"], actor=request.user)
            advance(tournament, actor=request.user)
            return redirect("organiser:desk", tournament.pk)
    stage = tournament.stages.get(number=1)
    has_byes = stage.is_bracket and len(entrants) > stage.survivors
    byes = first_lines(len(entrants), stage.survivors).count(None) if has_byes else 0
    context = {"tournament": tournament, "form": form, "entrants": entrants, "stage": stage}
    context |= {"byes": byes, "absent": not_come(tournament)}
    return render(request, "entrants/urn.html", context)


def ask_about_absent(
    request: OrganiserRequest, tournament: Tournament, absent: Sequence[EntrantCard]
) -> HttpResponse | None:
    """The question, unless the request answers it for all of these. It posts back to the view."""
    if {card.id for card in absent} <= set(request.POST.getlist("asked")):
        return None
    context = {"tournament": tournament, "absent": absent}
    return render(request, "entrants/absent.html", context)


def leave_out_as_answered(
    request: OrganiserRequest, tournament: Tournament, absent: Sequence[EntrantCard]
) -> None:
    """Call it in the draw's transaction, so that a draw that is refused leaves nobody out."""
    ticked = request.POST.getlist("absent") if "leave_out" in request.POST else []
    if chosen := [card.id for card in absent if card.id in ticked]:
        leave_out_absent(tournament, among=chosen, actor=request.user)
