"""Setting a tournament up, by hand or from the planner's proposals."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scoring.card_games import CARD_GAMES
from tournaments.formats.planner import heats_needed, propose
from tournaments.models import Club, Stage, Tournament
from tournaments.play.matches.cards import match_cards, matches_of
from tournaments.setup.forms.stages import StageForm, stage_forms, stages_chosen
from tournaments.setup.forms.tournaments import GAME, KINDS, USUAL, Beginning, Kind, TournamentForm
from tournaments.setup.planner import EveningForm, advice, in_words
from tournaments.setup.regulation import write_regulation
from tournaments.setup.services import create_tournament, try_settings, update_tournament
from tournaments.setup.stages import check_cuts
from tournaments.web.forms import showing_refusals
from tournaments.web.refusals import AffectsLaterMatches
from tournaments.web.views import OrganiserRequest

PAST_OFFERED = 60


def new(request: OrganiserRequest, club: Club) -> HttpResponse:
    """It begins from a `kind` in the query string, or from a past tournament that it is `like`."""
    past = list(club.tournaments.live()[:PAST_OFFERED])
    start = _start(request.GET, past)
    blank, first_stages = start.beginning.unsaved(club)
    form = TournamentForm(request.POST or None, tournament=blank)
    stages = stage_forms(request.POST or None, form["variant"], first_stages)
    asked = request.POST.get("beginning", start.chosen)
    if asked != start.chosen or "begin" in request.POST:
        start = _start(QueryDict(asked), past)
        form, stages = _begun_again(club, start, form)
    elif _is_to_save(request, form, stages):
        with showing_refusals(form, *stages):
            options = stages_chosen(stages)
            details = {**start.beginning.details, **form.details(options)}
            check_cuts(try_settings(blank, details, options))
            tournament = create_tournament(club, details, options, actor=request.user)
            return redirect("organiser:entrants", tournament.pk)
    beginnings = {
        "chosen": start.chosen,
        "kinds": [(f"kind={key}", kind) for key, kind in KINDS.items()],
        "past": [(f"like={one.pk}", one) for one in past],
    }
    context = {"club": club, "beginnings": beginnings, "kind": start.kind, "like": start.like}
    return _form_page(request, "setup/tournament_new.html", form, stages, context)


class Start(NamedTuple):
    chosen: str  # as a query string
    beginning: Beginning
    kind: Kind | None = None
    like: Tournament | None = None


def _start(query: QueryDict, past: Sequence[Tournament]) -> Start:
    if like := next((one for one in past if one.pk == query.get("like")), None):
        return Start(f"like={like.pk}", Beginning.like(like), like=like)
    key = query["kind"] if query.get("kind") in KINDS else USUAL
    kind = KINDS[str(key)]
    return Start(f"kind={key}", Beginning.of_kind(kind, past[0] if past else None), kind)


def _begun_again(
    club: Club, start: Start, old: TournamentForm
) -> tuple[TournamentForm, list[StageForm]]:
    """The form for another kind, with all that was typed into this one but its format."""
    blank, first_stages = start.beginning.unsaved(club)
    form = TournamentForm(tournament=blank)
    has_own_game = start.like or (start.kind and start.kind.game)
    form.initial.update(old.typed(leaving=GAME if has_own_game else ()))
    return form, stage_forms(None, form["variant"], first_stages)


def announce(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    return render(request, "setup/announce.html", {"tournament": tournament})


def afterwards(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    return render(request, "setup/afterwards.html", {"tournament": tournament})


def settings(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    form = TournamentForm(request.POST or None, tournament=tournament)
    stages = stage_forms(request.POST or None, form["variant"], list(tournament.stages.all()))
    context: dict[str, Any] = {"tournament": tournament}
    if _is_to_save(request, form, stages):
        with showing_refusals(form, *stages):
            options = stages_chosen(stages)
            details = form.details(options)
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
    return _form_page(request, "setup/tournament_settings.html", form, stages, context)


def _is_to_save(request: OrganiserRequest, form: TournamentForm, stages: list[StageForm]) -> bool:
    return "whole" not in request.POST and all(one.is_valid() for one in (form, *stages))


def _form_page(
    request: OrganiserRequest,
    template: str,
    form: TournamentForm,
    stages: list[StageForm],
    context: dict[str, Any],
) -> HttpResponse:
    """Unused stages and other time zones are left out, until a `part` or the `whole` is wanted."""
    part = request.GET.get("part")
    if part == "time_zone":
        return HttpResponse(form[part].as_field_group())
    if stage := next((one for one in stages if one.prefix == part), None):
        return render(request, "setup/stage_options.html", {"stage": stage})
    if only_looking := "whole" in request.POST:
        for one in (form, *stages):
            one.errors.clear()
    if not (whole := form.is_bound or "whole" in request.GET):
        form.leave_out_other_zones()
    shown = {"form": form, "stages": stages, "whole": whole}
    shown["is_refused"] = form.is_bound and not only_looking
    return render(request, template, context | shown)


def planner(request: OrganiserRequest, club: Club) -> HttpResponse:
    """The evening is in the query string; posting a proposal's kind there creates it."""
    latest = club.tournaments.live().values_list("game", flat=True).first()
    form = EveningForm(request.GET or None, latest)
    context: dict[str, Any] = {"club": club, "form": form}
    if form.is_valid():
        evening, start = form.evening(), form.cleaned_data["start"]
        proposals = {proposal.scheme.kind: proposal for proposal in propose(evening)}
        if chosen := proposals.get(request.POST.get("kind", "")):
            details = form.details()
            details["starts_at"] = form.starts_at(ZoneInfo(club.time_zone))
            with showing_refusals(form):
                tournament = create_tournament(club, details, chosen.stages, actor=request.user)
                return redirect("organiser:entrants", tournament.pk)
        context["proposals"] = [in_words(proposal, start) for proposal in proposals.values()]
        context["game_minutes"] = CARD_GAMES[evening.game].minutes
        context["advice"] = [] if proposals else advice(evening)
        context["heats"] = None if proposals else heats_needed(evening)
    return render(request, "setup/planner.html", context)


def of_new(request: OrganiserRequest, club: Club) -> HttpResponse:
    return _preview(request, Tournament(club=club, time_zone=club.time_zone), [])


def of_settings(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    return _preview(request, tournament, list(tournament.stages.all()))


def _preview(
    request: OrganiserRequest, tournament: Tournament, stored: Sequence[Stage]
) -> HttpResponse:
    form = TournamentForm(request.POST, tournament=tournament)
    form.fields["name"].required = False
    stages = stage_forms(request.POST, form["variant"], stored)
    context: dict[str, Any] = {"forms": [form, *stages]}
    if form.is_valid() and all(stage.is_valid() for stage in stages):
        with showing_refusals(form, *stages):
            options = stages_chosen(stages)
            tried = try_settings(tournament, form.details(options), options)
            context["parts"] = write_regulation(tried[0].tournament, tried)
    return render(request, "setup/regulation_preview.html", context)
