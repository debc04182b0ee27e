"""Ties, penalties and ending by agreement, and the standings under the organiser's tabs."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.desk.forms import AdjustmentForm, TieForm
from tournaments.desk.selectors import decisions_of, named_ties
from tournaments.models import Entrant, Tournament
from tournaments.play import steps
from tournaments.play.entrant_cards import card_of
from tournaments.play.matches.cards import match_cards, matches_of, open_matches
from tournaments.play.matches.stored import shown_cards
from tournaments.play.ranking.adjustments import adjust, take_back_adjustment
from tournaments.play.ranking.affiliations import clubmates
from tournaments.play.ranking.champions import leaders
from tournaments.play.ranking.rows import adjustable_stages, adjustments_in
from tournaments.play.ranking.ties import reopen_play_off, settle_tie
from tournaments.play.stages import ended_early
from tournaments.results.brackets import bracket_trees
from tournaments.results.tables import published_tables
from tournaments.web.forms import showing_refusals
from tournaments.web.refusals import AffectsLaterMatches, Refusal
from tournaments.web.views import OrganiserRequest, reporting_refusals


def ties(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    forms = [
        TieForm(request.POST if request.POST.get("tie") == tie.key else None, tie=tie)
        for tie in named_ties(tournament)
    ]
    form = next((form for form in forms if form.is_bound), None)
    if form is None and request.method == "POST":
        messages.warning(request, _("That tie is no longer open."))
    if form is None or not form.is_valid():
        return _page(request, tournament, forms)
    order, method = form.cleaned_data["order"], form.cleaned_data["method"]
    confirm = request.POST.get("confirm", "").split()
    try:
        settle_tie(tournament, order, method, actor=request.user, confirm=confirm)
    except AffectsLaterMatches as refusal:
        affected = match_cards(tournament, matches_of(tournament).filter(pk__in=refusal.affected))
        return _page(request, tournament, forms, affected=affected)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return _page(request, tournament, forms)
    decision = [one for one in decisions_of(tournament) if one.stage == form.tie.stage][-1]
    names = ", ".join(card.name for card in decision.order)
    messages.success(request, _("The tie is settled, in this order: %(names)s.") % {"names": names})
    return redirect("organiser:desk", tournament.pk)


def reopen(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    entrants = request.POST.get("entrants", "").split()
    with reporting_refusals(request):
        reopen_play_off(tournament, actor=request.user, entrants=entrants)
    return redirect("organiser:ties", tournament.pk)


def _page(
    request: OrganiserRequest, tournament: Tournament, forms: list[TieForm], **more: Any
) -> HttpResponse:
    context = {"tournament": tournament, "forms": forms, "decisions": decisions_of(tournament)}
    return render(request, "desk/ties.html", context | more)


def adjustments(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    tournament, stages = entrant.tournament, adjustable_stages(entrant)
    for_district = "district" in request.GET
    holders = clubmates(entrant) if for_district else [entrant.pk]
    if for_district:
        stages = list(tournament.stages.all()[:1])
    undone, confirm = request.POST.get("take_back"), request.POST.get("confirm", "").split()
    form, affected = AdjustmentForm(None if undone else request.POST or None, stages), []
    if undone or form.is_valid():
        with reporting_refusals(request) if undone else showing_refusals(form):
            try:
                if undone:
                    take_back_adjustment(entrant, undone, actor=request.user, confirm=confirm)
                else:
                    given: dict[str, Any] = form.adjustment() | {"for_district": for_district}
                    adjust(entrant, **given, actor=request.user, confirm=confirm)
                return redirect(request.path + "?district" * for_district)
            except AffectsLaterMatches as refusal:
                voided = matches_of(tournament).filter(pk__in=refusal.affected)
                affected = match_cards(tournament, voided)
    context = {
        "tournament": tournament,
        "entrant": card_of(entrant),
        "form": form,
        "stages": stages,
        "adjustments": adjustments_in(tournament, for_district=for_district).filter(
            entrant__in=holders
        ),
        "for_district": for_district,
        "undone": undone,
        "affected": affected,
    }
    return render(request, "desk/entrant_adjustments.html", context)


def end(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with reporting_refusals(request):
            change = steps.resume if "resume" in request.POST else steps.end
            change(tournament, actor=request.user)
        return redirect("organiser:desk", tournament.pk)
    context = {
        "tournament": tournament,
        "ended_early": ended_early(tournament),
        "leaders": leaders(tournament),
        "unplayed": open_matches(tournament).count(),
    }
    return render(request, "desk/end.html", context)


def standings(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    placings, stages = published_tables(tournament)
    context = _frame(tournament) | {"placings": placings, "stages": stages}
    return render(request, "desk/standings.html", context)


def bracket(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    trees = bracket_trees(shown_cards(tournament, matches_of(tournament).exclude(bracket="")))
    return render(request, "results/public/bracket.html", _frame(tournament) | {"trees": trees})


def _frame(tournament: Tournament) -> dict[str, Any]:
    stages = list(tournament.stages.all())
    return {
        "frame": "web/tournament_base.html",
        "tournament": tournament,
        "has_bracket": any(stage.is_bracket for stage in stages),
        "several_stages": len(stages) > 1,
    }
