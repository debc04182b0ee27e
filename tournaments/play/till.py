"""What each entrant owes, what the counter has taken, and the prizes that are shares of it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal
from functools import cached_property
from typing import Self

from tournaments.models import Tournament
from tournaments.play.entrant_cards import EntrantCard, entrant_cards, team_size

CENT, NOTHING = Decimal("0.01"), Decimal(0)
AND = r"\+|\be\b|\band\b|\bpiù\b|, "
TAKINGS = r"incass[oi]|montepremi|ricavato|quote|iscrizioni|takings|pot|pool|fees"
# It stands alone or beside another prize, so "Buono sconto 20%" and "20% di sconto" are no shares.
SHARE = re.compile(
    rf"(?:^|{AND}) ?(?:il |l['’])?(?P<percent>\d{{1,4}}(?:[.,]\d{{1,3}})?) ?(?:%|per ?cento?)"
    rf"(?: (?:de\w+['’ ]|of the (?:prize |entry )?)(?:{TAKINGS}))?"
    rf"(?: (?:ciascun[oa]|each))?\.? ?(?:$|{AND})",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Tariff:
    fee: Decimal | None
    covers: int  # how many players the fee is for

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        is_for_a_team = tournament.fee and not tournament.fee_per_player
        return cls(tournament.fee, team_size(tournament) if is_for_a_team else 1)

    def price(self, players: int, waived: Decimal = NOTHING) -> Decimal:
        """Someone who waits for a team pays one player's share."""
        full = (Decimal(self.fee or 0) * players / self.covers).quantize(CENT)
        return max(full - waived, NOTHING)


@dataclass(frozen=True)
class Account:
    entrant: EntrantCard
    price: Decimal

    @property
    def taken(self) -> Decimal:
        return self.entrant.amount_paid or NOTHING

    @property
    def owed(self) -> Decimal:
        """Someone who has withdrawn owes nothing, and what they paid stays in the till."""
        if self.entrant.paid or self.entrant.withdrawn:
            return NOTHING
        return max(self.price - self.taken, NOTHING)

    @property
    def is_unusual(self) -> bool:
        """Whether a tick, or the lack of one, does not tell how much was paid."""
        if self.entrant.amount_paid is None:
            return False
        return self.taken != (self.price if self.entrant.paid else NOTHING)


@dataclass(frozen=True)
class Takings:
    accounts: list[Account]

    @property
    def taken(self) -> Decimal:
        return sum((account.taken for account in self.accounts), NOTHING)

    @property
    def owed(self) -> Decimal:
        return sum((account.owed for account in self.accounts), NOTHING)

    @property
    def debts(self) -> list[Account]:
        return [account for account in self.accounts if account.owed]

    @cached_property
    def unusual(self) -> dict[str, Account]:
        return {one.entrant.id: one for one in self.accounts if one.is_unusual}


def takings_of(tournament: Tournament, cards: Collection[EntrantCard] | None = None) -> Takings:
    tariff = Tariff.of(tournament)
    cards = entrant_cards(tournament).values() if cards is None else cards
    return Takings([Account(card, tariff.price(len(card.players), card.waived)) for card in cards])


def split_share(prize: str) -> tuple[Decimal, str]:
    """Its percentage of the takings, and whatever else it gives.

    >>> split_share("Coppa + 12,5% dell'incasso"), split_share("20% di sconto")
    ((Decimal('12.5'), 'Coppa'), (Decimal('0'), '20% di sconto'))
    """
    found = SHARE.search(prize)
    if not found or not (percent := Decimal(found["percent"].replace(",", "."))):
        return NOTHING, prize
    others = prize[: found.start()].strip(), prize[found.end() :].strip()
    return percent, " + ".join(filter(None, others))


def percent_given(prizes: Iterable[str]) -> Decimal:
    return sum((split_share(prize)[0] for prize in prizes), NOTHING)


def pays_shares(tournament: Tournament) -> bool:
    """Prizes that were stored as plain text can add up to more than there is. They get no sums."""
    return 0 < percent_given(tournament.place_prizes) <= 100


def takings_to_share(tournament: Tournament) -> Takings | None:
    """None until the draw, since a figure would mislead while entries are still coming in."""
    if tournament.state == Tournament.State.DRAFT or not pays_shares(tournament):
        return None
    takings = takings_of(tournament)
    return takings if takings.taken else None


def share_of(taken: Decimal, percent: Decimal, sharers: int = 1) -> Decimal:
    """Rounded down, so that the prizes never come to more than was taken."""
    return (taken * percent / (100 * sharers)).quantize(CENT, ROUND_DOWN)
