from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from django.db.models import F

from scoring.variants import VARIANTS
from tournaments.models import Entrant, EntrantPlayer, Stage, Tournament
from tournaments.selectors.club.names import short_name, short_team_name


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

    @property
    def player_names(self) -> str:
        return " / ".join(player.name for player in self.players)

    @property
    def name(self) -> str:
        return self.team_name or self.player_names

    def __str__(self) -> str:
        return self.name


def entrant_cards(
    tournament: Tournament, ids: Collection[str] | None = None
) -> dict[str, EntrantCard]:
    """The tournament's entrants, or some of them, by id and in the order of the list."""
    entrants = tournament.entrants.all()
    members = EntrantPlayer.objects.filter(tournament=tournament)
    if ids is not None:
        entrants = entrants.filter(pk__in=ids)
        members = members.filter(entrant__in=ids)
    players = defaultdict(list)
    for entrant_id, player_id, name in members.values_list("entrant", "player", "player__name"):
        players[entrant_id].append(Person(player_id, name))
    facts = entrants.values(
        *("id", "number", "paid", "checked_in", "withdrawn", "affiliation", "fixed_table"),
        team_name=F("name"),
    )
    cards = (EntrantCard(players=tuple(players[row["id"]]), **row) for row in facts)
    return {card.id: _shortened(card) if tournament.short_names else card for card in cards}


def card_of(entrant: Entrant) -> EntrantCard:
    return entrant_cards(entrant.tournament, [entrant.pk])[entrant.pk]


def cards_by_name(tournament: Tournament) -> list[EntrantCard]:
    return sorted(entrant_cards(tournament).values(), key=lambda card: card.name.casefold())


def head_counts(cards: Collection[EntrantCard]) -> dict[str, int]:
    """Of the entrants who have not withdrawn."""
    playing = [card for card in cards if not card.withdrawn]
    here, paid = sum(card.checked_in for card in playing), sum(card.paid for card in playing)
    still = {"absent": len(playing) - here, "unpaid": len(playing) - paid}
    return {"expected": len(playing), "here": here, "paid": paid, **still}


def _shortened(card: EntrantCard) -> EntrantCard:
    return replace(
        card,
        team_name=short_team_name(card.team_name, [player.name for player in card.players]),
        players=tuple(Person(player.id, short_name(player.name)) for player in card.players),
    )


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
