"""A match's own page: its whole sheet, for corrections, with its history."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.fields import whole_number
from tournaments.forms.play.sheets import SheetForm
from tournaments.models import Match
from tournaments.selectors.play.card_points import lost_ranking_warning
from tournaments.selectors.play.desk import running_totals
from tournaments.selectors.play.history import match_history
from tournaments.selectors.play.matches import MatchCard, match_card, match_cards, matches_of
from tournaments.selectors.play.sheets import Sheet
from tournaments.services.play.results import record_result
from tournaments.services.refusals import AffectsLaterMatches, Refusal
from tournaments.views.organiser.access import OrganiserRequest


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
    return render(request, "organiser/sheet/match.html", context)
