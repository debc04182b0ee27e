from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby

from django.db import connection

from scoring.variants import VARIANTS
from tournaments.models import Entrant, Stage, Tournament
from tournaments.names.matching import alphabetical, words_of
from tournaments.players.selectors import name_field
from tournaments.web.caches import StampedCache
from tournaments.web.veils import veil_of


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class EntrantCard:
    """An entrant as it is shown. Every name on a page comes from here."""

    id: str
    number: int
    team_name: str
    players: tuple[Person, ...]
    paid: bool
    checked_in: bool
    withdrawn: bool
    affiliation: str
    fixed_table: int | None
    amount_paid: Decimal | None = None
    waived: Decimal = Decimal(0)
    distinction: str = ""  # tells it from another entrant of the same name

    @property
    def player_names(self) -> str:
        return " / ".join(player.name for player in self.players)

    @property
    def own_name(self) -> str:
        return self.team_name or self.player_names

    @property
    def name(self) -> str:
        return f"{self.own_name} ({self.distinction})" if self.distinction else self.own_name

    def __str__(self) -> str:
        return self.name


_distinctions: StampedCache[dict[str, str]] = StampedCache(50)


def entrant_cards(
    tournament: Tournament, ids: Collection[str] | None = None
) -> dict[str, EntrantCard]:
    """The tournament's entrants, or some of them, by id and in the order of the list."""
    key = (tournament.pk, tournament.short_names)
    distinctions = None if ids is None else _distinctions.get(key, tournament.edition)
    cards = _plain_cards(tournament, None if distinctions is None else ids)
    if distinctions is None:
        distinctions = _tell_apart(cards.values())
        if not connection.in_atomic_block:  # a write may not have finished with the names
            _distinctions.put(key, distinctions, tournament.edition)
        wanted = cards.keys() if ids is None else set(ids)
        cards = {pk: card for pk, card in cards.items() if pk in wanted}
    told = cards.keys() & distinctions.keys()
    return cards | {pk: replace(cards[pk], distinction=distinctions[pk]) for pk in told}


def _plain_cards(
    tournament: Tournament, ids: Collection[str] | None = None
) -> dict[str, EntrantCard]:
    entrants = tournament.entrants.order_by("position", "id", "members__position")
    rows = (entrants if ids is None else entrants.filter(pk__in=ids)).values_list(
        *("id", "number", "name", "paid", "checked_in", "withdrawn", "affiliation", "fixed_table"),
        *("amount_paid", "waived"),
        *("members__player", f"members__player__{name_field(tournament.short_names)}"),
    )
    cards = {}
    for (pk, number, name, *facts), members in groupby(rows, key=lambda row: row[:-2]):
        players = tuple(Person(*row[-2:]) for row in members if row[-2])
        cards[pk] = EntrantCard(pk, number, name, players, *facts)
    if not tournament.short_names:
        return cards
    veil = veil_of(tournament)
    return {
        pk: replace(
            card,
            team_name=veil.over(card.team_name, [pk]),
            affiliation=veil.over_affiliation(card.affiliation),
        )
        for pk, card in cards.items()
    }


def _tell_apart(cards: Collection[EntrantCard]) -> dict[str, str]:
    """For namesakes, a team's first player if that is enough, and otherwise their numbers."""
    by_name = defaultdict(list)
    for card in cards:
        by_name[" ".join(words_of(card.name)) or card.name].append(card)
    distinctions: dict[str, str] = {}
    for namesakes in (own for own in by_name.values() if len(own) > 1):
        firsts = {one.id: one.players[0].name for one in namesakes if one.team_name and one.players}
        enough = len(set(firsts.values())) == len(namesakes)
        distinctions |= firsts if enough else {one.id: str(one.number) for one in namesakes}
    return distinctions


def card_of(entrant: Entrant) -> EntrantCard:
    return entrant_cards(entrant.tournament, [entrant.pk])[entrant.pk]


def cards_by_name(tournament: Tournament) -> list[EntrantCard]:
    return sorted(entrant_cards(tournament).values(), key=alphabetical)


def head_counts(cards: Collection[EntrantCard]) -> dict[str, int]:
    """Of the entrants who have not withdrawn."""
    playing = [card for card in cards if not card.withdrawn]
    here, paid = sum(card.checked_in for card in playing), sum(card.paid for card in playing)
    still = {"absent": len(playing) - here, "unpaid": len(playing) - paid}
    return {"expected": len(playing), "here": here, "paid": paid, **still}


def team_size(tournament: Tournament) -> int:
    """How many players make one entrant."""
    return team_size_in(tournament.stages.all()[0])


def team_size_in(stage: Stage) -> int:
    if stage.traits.changes_partners:
        return 1
    variant = VARIANTS[stage.tournament.variant]
    return variant.players // variant.sides


def incomplete_entrants(tournament: Tournament) -> list[EntrantCard]:
    """People who entered without a full team, and wait to be drawn into one."""
    size = team_size(tournament)
    return [card for card in entrant_cards(tournament).values() if len(card.players) < size]
