"""Cached cards and standings, for live pages.

Readers share what is cached, so they must not change it. A write must read afresh.
"""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import get_language

from tournaments.models import Match, Tournament
from tournaments.play.matches.cards import MatchCard, card_as_read, match_cards
from tournaments.play.ranking.affiliations import AffiliationLine, district_lines
from tournaments.play.ranking.rows import Backdrop, Line, standings_lines
from tournaments.web.caches import StampedCache

_cards: StampedCache[MatchCard] = StampedCache(1500)
_backdrops: StampedCache[Backdrop] = StampedCache(50)
_districts: StampedCache[list[AffiliationLine]] = StampedCache(50)
_lines: StampedCache[list[Line]] = StampedCache(50)


def shown_cards(tournament: Tournament, matches: QuerySet[Match]) -> list[MatchCard]:
    """As `match_cards`, for published matches."""
    return stamped_cards(tournament, matches.values_list("pk", "stamp"))


def stamped_cards(tournament: Tournament, stamps: Iterable[tuple[str, int]]) -> list[MatchCard]:
    reader = (get_language(), tournament.short_names)
    cards = {
        pk: _cards.get((pk, reader), (tournament.edition, stamp, tournament.short_names))
        for pk, stamp in stamps
    }
    if changed := [pk for pk, card in cards.items() if card is None]:
        for card in match_cards(tournament, Match.objects.filter(pk__in=changed)):
            cards[card.match.pk] = _cards.put((card.match.pk, reader), card, card.stamp)
    return [card for card in cards.values() if card]


def card_to_enter(match: Match) -> MatchCard:
    """For a match that has just been read, with its round, result, stage and tournament."""
    return card_as_read(match, backdrop(match.stage.tournament).entrants)


def shown_lines(tournament: Tournament, table: int) -> list[Line]:
    """One table of `standings_lines`."""
    key = (tournament.pk, table, tournament.short_names)
    stamp = (tournament.edition, tournament.synced_version)
    if (lines := _lines.get(key, stamp)) is None:
        lines = _lines.put(key, standings_lines(tournament, table, backdrop(tournament)), stamp)
    return lines


def shown_districts(tournament: Tournament) -> list[AffiliationLine]:
    """As `district_lines`."""
    if not tournament.districts_compete:
        return []
    key = (tournament.pk, tournament.short_names)
    stamp = (tournament.edition, tournament.synced_version, tournament.state)
    if (lines := _districts.get(key, stamp)) is None:
        lines = _districts.put(key, district_lines(tournament, backdrop(tournament)), stamp)
    return lines


def backdrop(tournament: Tournament) -> Backdrop:
    key = (tournament.pk, tournament.short_names)
    stamp = (tournament.edition, tournament.step, tournament.state)
    return _backdrops.get(key, stamp) or _backdrops.put(key, Backdrop(tournament), stamp)
