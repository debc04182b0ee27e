"""Sheets to print. They hold nothing that the public pages do not, so they need no login."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.addresses.selectors import following_address, following_url
from tournaments.entrants.check_in import takes_sign_ups
from tournaments.models import Tournament
from tournaments.paper import selectors
from tournaments.play.matches.cards import match_cards, matches_of
from tournaments.results import rounds as result_rounds
from tournaments.results.brackets import bracket_sheets, bracket_trees
from tournaments.results.tables import published_tables
from tournaments.setup.regulation import write_regulation
from tournaments.setup.whatsapp import chat_links
from tournaments.web.live.answers import unshared
from tournaments.web.live.pages import live_page
from tournaments.web.live.visibility import mark_unlisted, visible_tournament
from tournaments.web.qr import qr_svg
from tournaments.web.subjects import find_tournament


@live_page(find_tournament)
def tables(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    cards = result_rounds.current_matches(tournament)
    rounds = list(dict.fromkeys(card.round_name for card in cards))
    seatings = selectors.table_list(cards)
    return _sheet(request, tournament, "paper/tables.html", seatings=seatings, rounds=rounds)


@live_page(find_tournament)
def slips(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    return _sheet(request, tournament, "paper/slips.html", slips=selectors.score_slips(tournament))


@live_page(find_tournament)
def blank_slips(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    return _sheet(request, tournament, "paper/slips.html", slips=selectors.blank_slips(tournament))


@live_page(find_tournament)
def bracket(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    cards = match_cards(tournament, matches_of(tournament).exclude(bracket=""))
    return _sheet(
        request, tournament, "paper/bracket.html", sheets=bracket_sheets(bracket_trees(cards))
    )


@live_page(find_tournament)
def standings(
    request: HttpRequest, tournament: Tournament, every_tie: bool = False
) -> TemplateResponse:
    placings, stages = published_tables(tournament)
    return _sheet(
        request,
        tournament,
        "paper/standings.html",
        placings=placings,
        stages=stages,
        every_tie=every_tie,
    )


@live_page(find_tournament)
def regulation(request: HttpRequest, tournament: Tournament) -> TemplateResponse:
    return _sheet(request, tournament, "paper/regulation.html", parts=write_regulation(tournament))


@unshared()
@require_safe
@never_cache  # its address changes with the network
def poster(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = visible_tournament(request, pk)
    context: dict[str, Any] = {}
    if tournament.visibility != Tournament.Visibility.PRIVATE:
        address, warning = following_address(request, pk)
        context |= {"address": address, "qr": qr_svg(address), "warning": warning}
    return mark_unlisted(_sheet(request, tournament, "paper/poster.html", **context), tournament)


@require_safe
@never_cache
def advert(request: HttpRequest, pk: str) -> HttpResponse:
    """It hangs in the street, so it gives an address only if one works from there."""
    tournament = visible_tournament(request, pk)
    is_hosted = settings.PUBLIC_URL and tournament.visibility != Tournament.Visibility.PRIVATE
    own = is_hosted and settings.PUBLIC_URL + reverse("public:tournament", args=[pk])
    address, signs_up = own or following_url(pk), own and takes_sign_ups(tournament)
    chat = None if signs_up else next(iter(chat_links(tournament)), None)
    context: dict[str, Any] = {"address": address, "signs_up": signs_up, "chat": chat}
    if target := chat.address if chat else address:
        context["qr"] = qr_svg(target)
    return mark_unlisted(_sheet(request, tournament, "paper/advert.html", **context), tournament)


def _sheet(
    request: HttpRequest, tournament: Tournament, template: str, **context: Any
) -> TemplateResponse:
    context |= {"tournament": tournament, "several_stages": tournament.stages.count() > 1}
    return TemplateResponse(request, template, context)
