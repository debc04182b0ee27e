"""The public standings and bracket, under the organiser's own tabs."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.models import Standings, Tournament
from tournaments.selectors.play.bracket import bracket_trees
from tournaments.selectors.play.cached import shown_cards, shown_lines
from tournaments.selectors.play.group_tables import published_tables
from tournaments.selectors.play.matches import matches_of
from tournaments.selectors.play.standings import winners
from tournaments.views.organiser.access import OrganiserRequest


def standings(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    placings, stages = published_tables(tournament)
    context = _frame(tournament) | {"placings": placings, "stages": stages}
    return render(request, "organiser/standings.html", context)


def bracket(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    trees = bracket_trees(shown_cards(tournament, matches_of(tournament).exclude(bracket="")))
    return render(request, "public/bracket.html", _frame(tournament) | {"trees": trees})


def certificates(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    """For organisers alone, since they bear full names."""
    finished = tournament.state == Tournament.State.FINISHED
    placings = shown_lines(tournament, Standings.OVERALL) if finished else []
    context = {"tournament": tournament, "winners": winners(placings)}
    return render(request, "print/certificates.html", context)


def _frame(tournament: Tournament) -> dict[str, Any]:
    stages = list(tournament.stages.all())
    return {
        "frame": "organiser/tournament_base.html",
        "tournament": tournament,
        "has_bracket": any(stage.is_bracket for stage in stages),
        "several_stages": len(stages) > 1,
    }
