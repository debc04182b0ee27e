"""The TV on the wall."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone

from tournaments.addresses.selectors import following_address
from tournaments.models import Standings, Tournament
from tournaments.play.entrant_cards import entrant_cards
from tournaments.play.matches.cards import matches_of
from tournaments.play.matches.stored import shown_cards, shown_lines
from tournaments.play.ranking.champions import champions
from tournaments.play.stages import current_stage
from tournaments.results import rounds
from tournaments.results.brackets import bracket_trees, live_parts
from tournaments.results.rounds import current_matches
from tournaments.results.tables import latest_with_clubs, published_tables
from tournaments.web.live.answers import unshared
from tournaments.web.live.pages import live_page
from tournaments.web.qr import qr_svg
from tournaments.web.subjects import find_tournament


@unshared()
def screen(request: HttpRequest, pk: str) -> HttpResponse:
    response = _page(request, pk)
    # Outside the cache and on an empty answer too, since a TV's own clock is often wrong.
    response["Server-Time"] = timezone.now().isoformat(timespec="milliseconds")
    return response


def _address(request: HttpRequest) -> str:
    """Empty while phones cannot reach it. It changes when the laptop joins another network."""
    assert request.resolver_match
    address, warning = following_address(request, request.resolver_match.kwargs["pk"])
    return "" if warning else address


@live_page(find_tournament, _address)
def _page(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    context: dict[str, Any] = {"tournament": tournament}
    if tournament.visibility != Tournament.Visibility.PRIVATE and (address := _address(request)):
        context |= {"address": address, "qr": qr_svg(address)}
    if tournament.state == Tournament.State.FINISHED:
        context["champions"] = champions(tournament)
        context["placings"] = shown_lines(tournament, Standings.OVERALL)
        context["tables"] = latest_with_clubs(tournament)
    elif cards := current_matches(tournament):
        context |= {
            "in_play": rounds.tables_in_play(tournament),
            "queue": [card for card in rounds.next_matches(tournament) if card.takes_sheet],
            "resting": [c for c in cards if c.match.outcome == "bye" and not c.match.bracket],
            "round_name": "" if cards[0].match.bracket else cards[0].round_name,
            "tables": next(iter(published_tables(tournament)[1]), None),
        }
    else:
        entrants = entrant_cards(tournament).values()
        context["entrants"] = [card for card in entrants if not card.withdrawn]
    bracket = matches_of(tournament).filter(stage=current_stage(tournament)).exclude(bracket="")
    context["parts"] = live_parts(bracket_trees(shown_cards(tournament, bracket)))
    context["draw_in_review"] = rounds.draw_in_review(tournament)
    return TemplateResponse(request, "screen/tv.html", context)
