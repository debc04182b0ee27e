"""The matches, a stage or a round at a time, with the changes that can be made to a draw."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.forms.fields import showing_refusals
from tournaments.forms.play.schedule import ScheduleForm
from tournaments.forms.play.swaps import SwapForm
from tournaments.models import Match, Round, Tournament
from tournaments.permissions import Permission, permissions_in, require
from tournaments.selectors.play.calendars import calendar_stages
from tournaments.selectors.play.desk import draws_of
from tournaments.selectors.play.matches import match_cards, matches_of
from tournaments.selectors.setup.stages import rounds_of
from tournaments.services.play.swaps import SwapRepeats, swap_entrants
from tournaments.services.setup.tournaments import schedule
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.wording.reasons import Reason

# A stage with more matches than this is shown one round at a time.
WHOLE_STAGE = 64


def matches(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        require(request.user, Permission.ORGANISE, tournament.club_id)
    form = SwapForm(request.POST or None, tournament=tournament)
    repeats: Sequence[Reason] = ()
    if form.is_valid():
        with showing_refusals(form):
            try:
                agreed = request.POST.get("anyway") == form.choice()
                swap_entrants(*form.entrants(), actor=request.user, allow_repeats=agreed)
            except SwapRepeats as refusal:
                repeats = refusal.reasons
            else:
                messages.success(request, _("They have changed places."))
                page = "organiser:desk" if "at_desk" in request.POST else "organiser:matches"
                return redirect(page, tournament.pk)
    held = permissions_in(request.user, tournament.club_id)
    every_round = list(rounds_of(tournament, unpublished=Permission.SEE_UNPUBLISHED in held))
    context: dict[str, Any] = {
        "tournament": tournament,
        "swap_form": form,
        "repeats": repeats,
        "calendars": calendar_stages(tournament),
        "is_organiser": Permission.ORGANISE in held,
    }
    if every_round:
        context |= _around(tournament, every_round, request.GET.get("round"))
    return render(request, "organiser/matches.html", context)


def _around(tournament: Tournament, every_round: list[Round], asked: str | None) -> dict[str, Any]:
    """The round asked for, or else the one in play; with the rest of its stage if that is small."""
    found = matches_of(tournament, unpublished=True).exclude(outcome=Match.Outcome.NOT_NEEDED)
    found = found.filter(round__in=every_round)
    by_id = {round_.pk: round_ for round_ in every_round}
    in_play = found.exclude(state=Match.State.DONE).values_list("round", flat=True).first()
    chosen = by_id.get(asked or "") or by_id.get(in_play or "") or every_round[-1]
    found = found.filter(stage=chosen.stage).order_by("round__number", "number")
    whole_stage = found.count() <= WHOLE_STAGE
    cards = match_cards(tournament, found if whole_stage else found.filter(round=chosen))
    draws = {draw.round: draw for draw in draws_of(tournament).filter(stage=chosen.stage)}
    return {
        "chosen": chosen,
        "first_rounds": [round_ for round_ in every_round if round_.number == 1],
        "round_links": [] if whole_stage else [r for r in every_round if r.stage == chosen.stage],
        "rounds": [
            (
                round_,
                draws.get(round_.number),
                sorted(own, key=lambda card: card.match.outcome == "bye"),
            )
            for round_, own in groupby(cards, lambda card: card.match.round)
        ],
    }


def round_date(request: OrganiserRequest, round_: Round) -> HttpResponse:
    return _set_date(request, round_)


def match_date(request: OrganiserRequest, match: Match) -> HttpResponse:
    return _set_date(request, match)


def _set_date(request: OrganiserRequest, subject: Round | Match) -> HttpResponse:
    form = ScheduleForm(request.POST or None, subject=subject)
    if form.is_valid():
        schedule(subject, **form.cleaned_data, actor=request.user)
        messages.success(request, _("The date is saved."))
        page = reverse("organiser:matches", args=[subject.stage.tournament_id])
        return redirect(f"{page}?round={getattr(subject, 'round_id', subject.pk)}")
    context = {
        "tournament": subject.stage.tournament,
        "stage": subject.stage,
        "number": subject.number,
        "is_round": isinstance(subject, Round),
        "form": form,
    }
    return render(request, "organiser/date.html", context)
