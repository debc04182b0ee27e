"""Matches and standings for live pages, read from the database only when they have changed.

Readers share what these return, so they must not change it. A write must read afresh.
"""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import get_language

from tournaments.caches import StampedCache
from tournaments.models import Match, Tournament
from tournaments.selectors.play.matches import MatchCard, match_cards
from tournaments.selectors.play.standings import Line, standings_lines
from tournaments.selectors.setup.entrants import EntrantCard, entrant_cards

_cards: StampedCache[MatchCard] = StampedCache(1500)
_entrants: StampedCache[dict[str, EntrantCard]] = StampedCache(50)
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


def shown_lines(tournament: Tournament, table: int) -> list[Line]:
    """One table of `standings_lines`."""
    key = (tournament.pk, table, tournament.short_names)
    stamp = (tournament.edition, tournament.synced_version)
    if (lines := _lines.get(key, stamp)) is None:
        tables = standings_lines(tournament, table, _shown_entrants(tournament))
        lines = _lines.put(key, tables.get(table, []), stamp)
    return lines


def _shown_entrants(tournament: Tournament) -> dict[str, EntrantCard]:
    """A result changes the rows, but not who they are about."""
    key, stamp = (tournament.pk, tournament.short_names), tournament.edition
    return _entrants.get(key, stamp) or _entrants.put(key, entrant_cards(tournament), stamp)
