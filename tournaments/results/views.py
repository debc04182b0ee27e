"""A tournament's public pages, and a draw run again from its stored random seed."""

from functools import lru_cache
from pathlib import PurePath
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse

from tournaments.entrants.check_in import takes_sign_ups
from tournaments.models import Standings, Tournament
from tournaments.play.draws.check import replay
from tournaments.play.entrant_cards import entrant_cards
from tournaments.play.matches.cards import MatchCard, matches_of
from tournaments.play.matches.stored import backdrop, shown_cards, shown_lines
from tournaments.play.ranking.champions import shown_champions
from tournaments.results import rounds
from tournaments.results.brackets import bracket_trees
from tournaments.results.contracts import deals
from tournaments.results.tables import latest_with_clubs, published_tables
from tournaments.results.whereabouts import whereabouts
from tournaments.setup.regulation import write_regulation
from tournaments.web.live.pages import live_page
from tournaments.web.live.visibility import framable
from tournaments.web.subjects import (
    draws_of,
    find_draw,
    find_match,
    find_ranked_tournament,
    find_round,
    find_tournament,
)

# A stored draw never changes, but its page is made again after every result.
_replay = lru_cache(maxsize=16)(replay)


@live_page(find_tournament)
def overview(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    context: dict[str, Any] = {}
    if tournament.state == Tournament.State.FINISHED:
        context["placings"] = shown_lines(tournament, Standings.OVERALL)
        context["tables"] = latest_with_clubs(tournament)
    elif tournament.state == Tournament.State.RUNNING:
        context["in_play"] = rounds.tables_in_play(tournament)
        context["next_up"] = rounds.next_matches(tournament)
    else:
        cards = entrant_cards(tournament).values()
        context["entrants"] = [card for card in cards if not card.withdrawn]
    context["announced"] = tournament.state == Tournament.State.DRAFT
    context["takes_sign_ups"] = takes_sign_ups(tournament)
    context["has_sign_ups"] = tournament.registrations.exists()
    return tournament_page(request, tournament, "results/public/tournament.html", **context)


@live_page(find_tournament)
def names(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    """Everyone's table and place. "Find my name" picks from this page in the browser."""
    return tournament_page(
        request, tournament, "results/public/names.html", everyone=whereabouts(tournament)
    )


@live_page(find_tournament)
def bracket(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    cards = shown_cards(tournament, matches_of(tournament).exclude(bracket=""))
    return tournament_page(
        request, tournament, "results/public/bracket.html", trees=bracket_trees(cards)
    )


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
    return tournament_page(request, tournament, "results/public/standings.html", **context)


@live_page(find_tournament)
def regulation(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    return tournament_page(
        request, tournament, "results/public/regulation.html", parts=write_regulation(tournament)
    )


@live_page(find_match)
def match(request: HttpRequest, subject: tuple[Tournament, str]) -> TemplateResponse:
    tournament, pk = subject
    cards = shown_cards(tournament, matches_of(tournament).filter(pk=pk))
    if not cards:
        raise Http404
    return match_page(request, tournament, cards[0])


def match_page(request: HttpRequest, tournament: Tournament, card: MatchCard) -> TemplateResponse:
    return tournament_page(
        request, tournament, "results/public/match.html", card=card, deals=deals(card)
    )


def _matches_page(
    request: HttpRequest, tournament: Tournament, chosen: str | None
) -> TemplateResponse:
    every, shown = rounds.rounds_to_show(tournament, chosen)
    context: dict[str, Any] = {"rounds": rounds.rounds_of_play(tournament, shown)}
    if len(shown) < len(every):
        context |= {"pages": every, "shown": shown}
    return tournament_page(request, tournament, "results/public/matches.html", **context)


def tournament_page(
    request: HttpRequest, tournament: Tournament, template: str, **context: Any
) -> TemplateResponse:
    stages = backdrop(tournament).stages
    context |= {
        "tournament": tournament,
        "stages_in_order": stages,
        "page": PurePath(template).stem,
        "has_bracket": any(stage.is_bracket for stage in stages),
        "has_matches": bool(stages[0].traits.lineups),
        "several_stages": len(stages) > 1,
        "champions": shown_champions(tournament),
        "draw_in_review": rounds.draw_in_review(tournament),
    }
    return TemplateResponse(request, template, context)


@live_page(find_draw)
def draw(request: HttpRequest, subject: tuple[Tournament, str]) -> TemplateResponse:
    tournament, pk = subject
    stored = get_object_or_404(draws_of(tournament), pk=pk, published=True)
    again = _replay(stored)
    names = {pk: card.name for pk, card in entrant_cards(tournament).items()}
    matches = [
        {
            "round": match.round,
            "group": match.group,
            "sides": [" / ".join(names.get(e, "?") for e in side) for side in match.sides if side],
        }
        for match in again.matches
    ]
    return tournament_page(
        request, tournament, "results/public/draw.html", draw=stored, replay=again, matches=matches
    )
