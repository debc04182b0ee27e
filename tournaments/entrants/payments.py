"""Recording what was paid. An amount stays as it was taken, whatever becomes of the fee."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Count

from tournaments.models import Entrant, Tournament
from tournaments.play.entrant_cards import EntrantCard
from tournaments.play.till import NOTHING, Tariff
from tournaments.web.refusals import check_fields

PAYMENT = ("paid", "amount_paid")


def record(entrant: Entrant, said: Mapping[str, Any], tariff: Tariff, players: int) -> None:
    """`said` may have an amount, a tick or both. Saying the same again changes nothing."""
    price = tariff.price(players, entrant.waived)
    if "amount_paid" in said:
        entrant.amount_paid = said["amount_paid"]
        check_fields(entrant, "amount_paid")
        is_whole = bool(price) and (entrant.amount_paid or NOTHING) >= price
        entrant.paid = is_whole or said.get("paid", False)
        entrant.part_paid = None if is_whole else entrant.amount_paid
        if entrant.amount_paid is None and entrant.paid and tariff.fee:
            entrant.amount_paid = price
    elif said.get("paid", entrant.paid) != entrant.paid:
        entrant.paid = said["paid"]
        if not entrant.paid:
            entrant.amount_paid = entrant.part_paid
        elif tariff.fee:
            entrant.amount_paid = max(entrant.amount_paid or NOTHING, price)


def pool(team: Entrant, parts: Sequence[EntrantCard], tariff: Tariff, players: int) -> None:
    """A team has paid what its players had, and owes what they did, or a newcomer's share."""
    amounts = [one.amount_paid for one in parts if one.amount_paid is not None]
    team.amount_paid = sum(amounts, NOTHING) if amounts else None
    shortfalls = (
        tariff.price(len(one.players)) - (one.amount_paid or NOTHING) for one in parts if one.paid
    )
    team.waived = sum((max(short, NOTHING) for short in shortfalls), NOTHING)
    price = tariff.price(players, team.waived)
    has_paid = sum(len(one.players) for one in parts if one.paid) == players
    team.paid = has_paid or (bool(price) and (team.amount_paid or NOTHING) >= price)
    team.part_paid = None if team.paid else team.amount_paid


def price_ticks(tournament: Tournament) -> None:
    """A tick that has no amount, as when it was made before there was a fee, is a full payment."""
    if not tournament.fee:
        return
    tariff = Tariff.of(tournament)
    ticked = list(
        tournament.entrants.filter(paid=True, amount_paid=None).annotate(players=Count("members"))
    )
    for entrant in ticked:
        entrant.amount_paid = tariff.price(entrant.players)
    Entrant.objects.bulk_update(ticked, ["amount_paid"], batch_size=200)
