from typing import Any

from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse

from tournaments.live.pages import live_page
from tournaments.live.subjects import (
    find_match,
    find_ranked_tournament,
    find_round,
    find_tournament,
)
from tournaments.live.visibility import framable
from tournaments.models import Standings, Tournament
from tournaments.selectors.play import public_matches
from tournaments.selectors.play.bracket import bracket_trees
from tournaments.selectors.play.cached import shown_cards, shown_lines
from tournaments.selectors.play.contracts import deals
from tournaments.selectors.play.group_tables import latest_with_clubs, published_tables
from tournaments.selectors.play.matches import matches_of
from tournaments.selectors.play.standings import champions
from tournaments.selectors.room.whereabouts import whereabouts
from tournaments.selectors.setup.entrants import entrant_cards
from tournaments.selectors.setup.regulation import write_regulation
from tournaments.selectors.setup.sign_ups import takes_sign_ups


@live_page(find_tournament)
def overview(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    context: dict[str, Any] = {}
    if tournament.state == Tournament.State.FINISHED:
        context["placings"] = shown_lines(tournament, Standings.OVERALL)
        context["tables"] = latest_with_clubs(tournament)
    elif tournament.state == Tournament.State.RUNNING:
        context["in_play"] = public_matches.tables_in_play(tournament)
        context["next_up"] = public_matches.next_matches(tournament)
    else:
        cards = entrant_cards(tournament).values()
        context["entrants"] = [card for card in cards if not card.withdrawn]
    context["takes_sign_ups"] = takes_sign_ups(tournament)
    context["has_sign_ups"] = tournament.registrations.exists()
    return tournament_page(request, tournament, "tournament", **context)


@live_page(find_tournament)
def names(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    """Everyone's table and place. "Find my name" picks from this page in the browser."""
    return tournament_page(request, tournament, "names", everyone=whereabouts(tournament))


@live_page(find_tournament)
def bracket(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    cards = shown_cards(tournament, matches_of(tournament).exclude(bracket=""))
    return tournament_page(request, tournament, "bracket", trees=bracket_trees(cards))


@live_page(find_tournament)
def matches(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    return _matches_page(request, tournament, None)


@live_page(find_round)
def one_round(request: HttpRequest, subject: tuple[Tournament, str]) -> TemplateResponse:
    return _matches_page(request, *subject)


@framable
@live_page(find_ranked_tournament)
def standings(
    request: HttpRequest, tournament: Tournament, every_tie: bool = False, frame: str = ""
) -> TemplateResponse:
    placings, stages = published_tables(tournament)
    context = {"placings": placings, "stages": stages, "every_tie": every_tie, "frame": frame}
    return tournament_page(request, tournament, "standings", **context)


@live_page(find_tournament)
def regulation(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    return tournament_page(request, tournament, "regulation", parts=write_regulation(tournament))


@live_page(find_match)
def match(request: HttpRequest, subject: tuple[Tournament, str]) -> TemplateResponse:
    tournament, pk = subject
    cards = shown_cards(tournament, matches_of(tournament).filter(pk=pk))
    if not cards:
        raise Http404
    return tournament_page(request, tournament, "match", card=cards[0], deals=deals(cards[0]))


def _matches_page(
    request: HttpRequest, tournament: Tournament, chosen: str | None
) -> TemplateResponse:
    every, shown = public_matches.rounds_to_show(tournament, chosen)
    context: dict[str, Any] = {"rounds": public_matches.rounds_of_play(tournament, shown)}
    if len(shown) < len(every):
        context |= {"pages": every, "shown": shown}
    return tournament_page(request, tournament, "matches", **context)


def tournament_page(
    request: HttpRequest, tournament: Tournament, name: str, **context: Any
) -> TemplateResponse:
    stages = list(tournament.stages.all())
    context |= {
        "tournament": tournament,
        "page": name,
        "has_bracket": any(stage.is_bracket for stage in stages),
        "has_matches": stages[0].traits.has_matches,
        "several_stages": len(stages) > 1,
        "champions": champions(tournament),
        "draw_in_review": public_matches.draw_in_review(tournament),
    }
    return TemplateResponse(request, f"public/{name}.html", context)
