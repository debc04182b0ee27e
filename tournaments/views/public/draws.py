"""A draw run again in public, from its stored random seed."""

from functools import lru_cache

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse

from tournaments.live.pages import live_page
from tournaments.live.subjects import find_draw
from tournaments.models import Tournament
from tournaments.selectors.play.desk import draws_of
from tournaments.selectors.play.draw_check import replay
from tournaments.selectors.setup.entrants import entrant_cards
from tournaments.views.public.tournaments import tournament_page

# A stored draw never changes, but its page is made again after every result.
_replay = lru_cache(maxsize=16)(replay)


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
    return tournament_page(request, tournament, "draw", draw=stored, replay=again, matches=matches)
