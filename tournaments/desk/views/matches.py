"""The matches, a round at a time, and each match's own page for corrections."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.calendars.selectors import calendar_stages
from tournaments.desk.forms import LineupForm, ScheduleForm, SwapForm
from tournaments.desk.selectors import matches_to_be_arranged, running_totals
from tournaments.entrants.lineups import set_lineup
from tournaments.history.selectors import match_history
from tournaments.models import Match, Round, Tournament
from tournaments.play.draws.swaps import SwapRepeats, swap_entrants
from tournaments.play.matches.cards import (
    MatchCard,
    by_the_hour,
    match_card,
    match_cards,
    matches_of,
)
from tournaments.play.matches.results import record_result
from tournaments.play.matches.sheets import Sheet
from tournaments.play.matches.warnings import lost_ranking_warning
from tournaments.play.stages import rounds_of
from tournaments.results.rounds import first_to_play
from tournaments.setup.scheduling import schedule
from tournaments.sheets.forms import SheetForm
from tournaments.web.forms import showing_refusals, whole_number
from tournaments.web.permissions import Permission, permissions_in, require
from tournaments.web.refusals import AffectsLaterMatches, Reason, Refusal
from tournaments.web.subjects import draws_of
from tournaments.web.views import OrganiserRequest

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
        "to_be_arranged": matches_to_be_arranged(tournament),
        "calendars": calendar_stages(tournament),
        "is_organiser": Permission.ORGANISE in held,
    }
    if every_round:
        context |= _around(tournament, every_round, request.GET.get("round"))
    return render(request, "desk/matches.html", context)


def _around(tournament: Tournament, every_round: list[Round], asked: str | None) -> dict[str, Any]:
    """The round asked for, or else the one in play; with the rest of its stage if that is small."""
    found = matches_of(tournament, unpublished=True).exclude(outcome=Match.Outcome.NOT_NEEDED)
    found = found.filter(round__in=every_round)
    by_id = {round_.pk: round_ for round_ in every_round}
    first = first_to_play(tournament) or found.exclude(state=Match.State.DONE).first()
    in_play = first.round_id if first else None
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
                by_the_hour(own),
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
        "card": match_card(subject) if isinstance(subject, Match) else None,
        "form": form,
    }
    return render(request, "desk/date.html", context)


def match_sheet(request: OrganiserRequest, match: Match) -> HttpResponse:
    card = match_card(match)
    if request.method != "POST":
        return _page(request, card, SheetForm(card=card, sheet=_sheet_to_show(request, card)))
    form = SheetForm(request.POST, card=card, sheet=card.sheet)
    if not form.is_valid():
        return _page(request, card, form)
    match, sheet, tournament = card.match, form.sheet(), card.match.stage.tournament
    if "without_points" not in request.POST and (warning := lost_ranking_warning(card, sheet)):
        return _page(request, card, form, warning=warning)
    try:
        record_result(
            match,
            sheet,
            version=form.cleaned_data["version"],
            actor=request.user,
            confirm=request.POST.get("confirm", "").split(),
        )
    except AffectsLaterMatches as refusal:
        affected = match_cards(tournament, matches_of(tournament).filter(pk__in=refusal.affected))
        return _page(request, card, form, affected=affected, mine=card.entries_of(sheet))
    except Refusal as refusal:
        if "stale" not in refusal.codes:
            form.show(refusal)
            return _page(request, card, form)
        card = match_card(match)
        form.rebase(card.match.version)
        return _page(request, card, form, stale=True, mine=card.entries_of(sheet))
    saved = match_card(match)
    messages.success(request, f"{_('Saved.')} {saved.verdict or '; '.join(saved.entries)}")
    return redirect("organiser:desk", tournament.pk)


def _sheet_to_show(request: OrganiserRequest, card: MatchCard) -> Sheet:
    """The one that counts, or an earlier one from the history to start from."""
    revision = whole_number(request.GET.get("revision", ""))
    if revision is None:
        return card.sheet
    return Sheet.of(get_object_or_404(card.match.revisions, pk=revision, sides=card.lineup))


def _page(request: OrganiserRequest, card: MatchCard, form: SheetForm, **more: Any) -> HttpResponse:
    context = {
        "tournament": card.match.stage.tournament,
        "card": card,
        "form": form,
        "totals": running_totals(card),
        "events": match_history(card.match),
        **more,
    }
    return render(request, "desk/sheet/match.html", context)


def lineup(request: OrganiserRequest, match: Match) -> HttpResponse:
    card, tournament = match_card(match), match.stage.tournament
    if not (card.takes_sheet and card.has_teams):
        messages.error(request, _("This match is not between two teams."))
        return redirect("organiser:match", match.pk)
    form = LineupForm(request.POST or None, card=card)
    if form.is_valid():
        with showing_refusals(form):
            set_lineup(match, form.lineup(), actor=request.user)
            messages.success(request, _("The players are saved."))
            return redirect("organiser:match", match.pk)
    players = tournament.club.players.filter(anonymous=False)
    context = {"tournament": tournament, "card": card, "form": form, "suggestions": players}
    return render(request, "desk/lineup.html", context)
