"""Setting a tournament up, by hand or from the planner's proposals."""

from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.formats.planner import heats_needed, propose
from tournaments.forms.fields import showing_refusals
from tournaments.forms.setup.kinds import KINDS, USUAL, Beginning
from tournaments.forms.setup.planner import EveningForm
from tournaments.forms.setup.stages import stage_forms, stages_chosen
from tournaments.forms.setup.tournaments import TournamentForm
from tournaments.models import Club, Tournament
from tournaments.selectors.play.matches import match_cards, matches_of
from tournaments.services.refusals import AffectsLaterMatches
from tournaments.services.setup.stages import check_cuts
from tournaments.services.setup.tournaments import (
    create_tournament,
    try_settings,
    update_tournament,
)
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.wording.planner import advice, in_words

PAST_OFFERED = 60


def new(request: OrganiserRequest, club: Club) -> HttpResponse:
    """It begins from a `kind` in the query string, or from a past tournament that it is `like`."""
    past = list(club.tournaments.live()[:PAST_OFFERED])
    like = next((one for one in past if one.pk == request.GET.get("like")), None)
    kind = KINDS.get(request.GET.get("kind", ""), KINDS[USUAL])
    beginning = Beginning.like(like) if like else Beginning.of_kind(kind)
    blank, first_stages = beginning.unsaved(club)
    form = TournamentForm(request.POST or None, tournament=blank)
    stages = stage_forms(request.POST or None, form["variant"], first_stages)
    if form.is_valid() and all(stage.is_valid() for stage in stages):
        with showing_refusals(form, *stages):
            details, options = {**beginning.details, **form.details()}, stages_chosen(stages)
            check_cuts(try_settings(blank, details, options))
            tournament = create_tournament(club, details, options, actor=request.user)
            return redirect("organiser:entrants", tournament.pk)
    context = {"club": club, "form": form, "stages": stages}
    context |= {"kinds": KINDS, "kind": kind, "past": past, "like": like}
    return render(request, "organiser/tournament_new.html", context)


def settings(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    form = TournamentForm(request.POST or None, tournament=tournament)
    stages = stage_forms(request.POST or None, form["variant"], list(tournament.stages.all()))
    context: dict[str, Any] = {"tournament": tournament, "form": form, "stages": stages}
    if form.is_valid() and all(stage.is_valid() for stage in stages):
        with showing_refusals(form, *stages):
            details, options = form.details(), stages_chosen(stages)
            check_cuts(try_settings(tournament, details, options))
            confirm = request.POST.get("confirm", "").split()
            try:
                update_tournament(tournament, details, options, actor=request.user, confirm=confirm)
            except AffectsLaterMatches as refusal:
                affected = matches_of(tournament).filter(pk__in=refusal.affected)
                context["affected"] = match_cards(tournament, affected)
            else:
                messages.success(request, _("Settings saved."))
                return redirect("organiser:settings", tournament.pk)
    return render(request, "organiser/tournament_settings.html", context)


def planner(request: OrganiserRequest, club: Club) -> HttpResponse:
    """The evening is in the query string; posting a proposal's kind there creates it."""
    form = EveningForm(request.GET or None)
    context: dict[str, Any] = {"club": club, "form": form}
    if form.is_valid():
        evening, start = form.evening(), form.cleaned_data["start"]
        proposals = {proposal.scheme.kind: proposal for proposal in propose(evening)}
        if chosen := proposals.get(request.POST.get("kind", "")):
            name = _("Briscola tournament")
            details = {"name": name, "variant": evening.variant, "tables": evening.tables}
            details["hands_in"] = Tournament.HandsIn.GAMES_WON
            details["starts_at"] = form.starts_at(ZoneInfo(club.time_zone))
            with showing_refusals(form):
                tournament = create_tournament(club, details, chosen.stages, actor=request.user)
                return redirect("organiser:entrants", tournament.pk)
        context["proposals"] = [in_words(proposal, start) for proposal in proposals.values()]
        context["advice"] = [] if proposals else advice(evening)
        context["heats"] = None if proposals else heats_needed(evening)
    return render(request, "organiser/planner.html", context)
