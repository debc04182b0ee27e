"""The public standings and bracket, under the organiser's own tabs."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.models import Tournament
from tournaments.selectors.play.bracket import bracket_trees
from tournaments.selectors.play.cached import shown_cards
from tournaments.selectors.play.group_tables import published_tables
from tournaments.selectors.play.matches import matches_of
from tournaments.views.organiser.access import OrganiserRequest


def standings(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    placings, stages = published_tables(tournament)
    context = _frame(tournament) | {"placings": placings, "stages": stages}
    return render(request, "organiser/standings.html", context)


def bracket(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    trees = bracket_trees(shown_cards(tournament, matches_of(tournament).exclude(bracket="")))
    return render(request, "public/bracket.html", _frame(tournament) | {"trees": trees})


def _frame(tournament: Tournament) -> dict[str, Any]:
    stages = list(tournament.stages.all())
    return {
        "frame": "organiser/tournament_base.html",
        "tournament": tournament,
        "has_bracket": any(stage.is_bracket for stage in stages),
        "several_stages": len(stages) > 1,
    }
