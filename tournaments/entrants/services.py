"""Who is in a tournament: entering, changing and leaving."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.entrants import payments
from tournaments.entrants.phone_numbers import BETWEEN, phone_without
from tournaments.models import (
    Award,
    Entrant,
    EntrantPlayer,
    MergedEntrant,
    Player,
    Registration,
    Tournament,
    User,
)
from tournaments.models.entrants import CONTACT_LENGTH
from tournaments.models.ids import new_random_seed
from tournaments.names.printable import printable
from tournaments.play.attendance.selectors import busy_players, is_removable, vacated_seats
from tournaments.play.attendance.services import (
    current,
    release_seats,
    seat_latecomer,
    unseat_latecomer,
)
from tournaments.play.entrant_cards import EntrantCard, card_of, incomplete_entrants, team_size
from tournaments.play.matches.cards import matches_of
from tournaments.play.matches.seating import release_tables, settle
from tournaments.play.ranking.adjustments import leave_with_district
from tournaments.play.till import Tariff, pays_shares
from tournaments.players.services import PlayerChoice, Roster, clean_name, require_team_size
from tournaments.web.refusals import Conflict, Reason, Refusal, check_fields
from tournaments.web.writing import audit, changing, locked, outdate_everything

DETAILS = ("number", "name", "checked_in", "affiliation", "fixed_table", "phone")
HIGHEST_NUMBER = 9999


@dataclass(frozen=True)
class Entry:
    players: Sequence[PlayerChoice]
    name: str = ""
    paid: bool = False
    alone: bool = False  # one person, to be drawn into a team
    checked_in: bool = False
    affiliation: str = ""
    fixed_table: int | None = None
    number: int | None = None  # None takes the next
    phone: str = ""
    amount_paid: Decimal | None = None  # None with `paid` is the whole fee


def add_entrants(
    tournament: Tournament, entries: Sequence[Entry], *, actor: User | None
) -> list[Entrant]:
    """Add all of them or none. Each reason for refusing has its `entry`, counted from 1.

    After the draw they are late entrants, and are given a place if the format has one.
    """
    with changing(tournament.pk) as tournament:
        late = tournament.state != Tournament.State.DRAFT
        roster = Roster(tournament.club, [choice for entry in entries for choice in entry.players])
        entered, gone = set(entered_players(tournament)), _teams_that_left(tournament)
        size, tariff = team_size(tournament), Tariff.of(tournament)
        last = tournament.entrants.aggregate(last=Max("position", default=0))["last"]
        taken = set(tournament.entrants.values_list("number", flat=True))
        free = _free_numbers(taken | {entry.number or 0 for entry in entries})
        entrants, members, reasons = [], [], list[Reason]()
        for number, entry in enumerate(entries, 1):
            try:
                check_size(replace(entry, alone=False) if late else entry, size)
                entrant = Entrant(tournament=tournament, position=last + number)
                details = {name: getattr(entry, name) for name in DETAILS}
                _describe(entrant, details | {"number": entry.number or next(free)})
                _take_number(entrant, taken)
                payment = {name: getattr(entry, name) for name in payments.PAYMENT}
                payments.record(entrant, payment, tariff, len(entry.players))
                players = list(map(roster.find, entry.players))
                if (ids := {player.pk for player in players}) in gone:  # it can be put back
                    entered |= ids
                for player in players:
                    _claim(player, entered)
            except Refusal as refusal:
                reasons += [
                    replace(reason, details={**reason.details, "entry": number})
                    for reason in refusal.reasons
                ]
                continue
            entrants.append(entrant)
            members += [
                EntrantPlayer(tournament=tournament, entrant=entrant, player=player, position=seat)
                for seat, player in enumerate(players)
            ]
        if reasons:
            raise Refusal(*reasons)
        roster.save()
        if gone:
            release_seats(tournament, [member.player_id for member in members])
        Entrant.objects.bulk_create(entrants)
        EntrantPlayer.objects.bulk_create(members)
        audit(tournament, actor, "entrants-added", entrants=[entrant.pk for entrant in entrants])
        for entrant in entrants if late else ():
            seat_latecomer(tournament, entrant)
    return entrants


def update_entrant(
    entrant: Entrant,
    *,
    actor: User | None,
    players: Sequence[PlayerChoice] | None = None,
    **details: Any,
) -> None:
    """Change the given `DETAILS` and payment. New `players` take over from the next match."""
    with locked(entrant.tournament_id) as tournament:
        before, entrant = current(entrant), current(entrant)
        _describe(entrant, {name: details[name] for name in details.keys() - payments.PAYMENT})
        seated = entrant.members.count()
        if players and len(players) > seated:
            payments.pool(entrant, [card_of(entrant)], Tariff.of(tournament), len(players))
            if details.get("paid") == before.paid:  # that tick was for one player's share
                del details["paid"]
        payments.record(entrant, details, Tariff.of(tournament), len(players or ()) or seated)
        if entrant.affiliation != before.affiliation:
            leave_with_district(before)
        if entrant.number != before.number:
            _take_number(entrant, set(tournament.entrants.values_list("number", flat=True)))
        entrant.save()
        actions = {
            "name": "entrant-renamed",
            "checked_in": "checked-in" if entrant.checked_in else "checked-out",
        }
        changed = [name for name in DETAILS if getattr(entrant, name) != getattr(before, name)]
        moves_prizes = entrant.amount_paid != before.amount_paid or entrant.paid != before.paid
        moves_prizes &= tournament.state != Tournament.State.DRAFT and pays_shares(tournament)
        # Only the list of entrants shows who is here, their phones, and who has paid.
        if players is not None or moves_prizes or set(changed) - {"checked_in", "phone"}:
            outdate_everything(tournament)
        _audit_payment(tournament, before, entrant, actor)
        for action in dict.fromkeys(actions.get(name, "entrant-changed") for name in changed):
            audit(tournament, actor, action, entrants=[entrant.pk])
        if "fixed_table" in changed and entrant.fixed_table:
            in_the_way = Q(table=entrant.fixed_table) | Q(slots__entrant=entrant)
            release_tables(matches_of(tournament).filter(in_the_way))
        if players is not None:
            _replace_players(tournament, entrant, players, actor, "phone" not in changed)


def _audit_payment(
    tournament: Tournament, before: Entrant, entrant: Entrant, actor: User | None
) -> None:
    if entrant.paid != before.paid:
        audit(tournament, actor, "paid" if entrant.paid else "unpaid", entrants=[entrant.pk])
    elif entrant.amount_paid != before.amount_paid:
        audit(tournament, actor, "amount-paid", entrants=[entrant.pk])


def remove_entrant(entrant: Entrant, *, actor: User | None) -> None:
    with changing(entrant.tournament_id) as tournament:
        entrant = current(entrant)
        if not is_removable(entrant):
            raise Conflict.because("drawn", _("They are in the draw: withdraw them instead."))
        if entrant.seeds.exists():
            unseat_latecomer(entrant)
        players = list(entrant.members.values_list("player", flat=True))
        audit(tournament, actor, "entrant-removed", players=players)
        leave_with_district(entrant)
        entrant.delete()


def order_entrants(
    tournament: Tournament, order: Sequence[str] | None, *, actor: User | None
) -> None:
    """Seed the field: those in `order` first and the rest as they stand, or with None by lot.

    The first stage then follows the list.
    """
    with changing(tournament.pk) as tournament:
        require_draft(tournament)
        listed, by_hand = list(tournament.entrants.values_list("pk", flat=True)), order is not None
        if order is None:
            random_seed = new_random_seed()
            order = random.Random(random_seed).sample(listed, len(listed))
            audit(tournament, actor, "seeded-by-lot", random_seed=random_seed)
        elif len(set(order)) < len(order) or not set(listed) >= set(order):
            raise Refusal.because("invalid", _("List each entrant of this tournament only once."))
        else:
            audit(tournament, actor, "seeded-by-hand")
        store_order(tournament, list(dict.fromkeys([*order, *listed])), by_hand=by_hand)


def store_order(tournament: Tournament, order: Sequence[str], *, by_hand: bool = False) -> None:
    """Every entrant's id, top seed first. The tournament must be locked."""
    seeded = [Entrant(pk=pk, position=position) for position, pk in enumerate(order, 1)]
    Entrant.objects.bulk_update(seeded, ["position"], batch_size=200)
    tournament.list_ordered = True
    tournament.save(update_fields=["list_ordered"])
    first = tournament.stages.get(number=1)
    from_an_urn = by_hand and first.seeding == "as-listed"
    if first.takes("seeding") and not from_an_urn:
        first.seeding = "entry-order"
        first.save(update_fields=["options"])


def draw_teams(tournament: Tournament, *, actor: User | None) -> None:
    """Draw those who entered alone into teams. Anyone left over goes on waiting."""
    with changing(tournament.pk) as tournament:
        size = team_size(tournament)
        alone = [
            card
            for card in incomplete_entrants(tournament)
            if len(card.players) == 1 and not card.withdrawn
        ]
        if len(alone) < size:
            raise Conflict.because("too-few-entrants", _("Too few people are waiting for a team."))
        random_seed = new_random_seed()
        random.Random(random_seed).shuffle(alone)
        teams = list(zip(*[iter(alone)] * size, strict=False))
        for team in teams:
            _unite(team, Tariff.of(tournament))
        made = [team[0].id for team in teams]
        audit(tournament, actor, "teams-drawn", entrants=made, random_seed=random_seed)


def require_draft(tournament: Tournament) -> None:
    if tournament.state != Tournament.State.DRAFT:
        raise Conflict.because("drawn", _("The draw has already been made."))


def _unite(team: Sequence[EntrantCard], tariff: Tariff) -> None:
    """The first entrant becomes the team. It is checked in only if all of them are."""
    first, *others = team
    for position, other in enumerate(others, 1):
        EntrantPlayer.objects.filter(entrant=other.id).update(entrant=first.id, position=position)
    merged = Entrant.objects.filter(pk__in=[other.id for other in others])
    Registration.objects.filter(entrant__in=merged).update(entrant=first.id)
    Award.objects.filter(entrant__in=merged).update(entrant=first.id)
    MergedEntrant.objects.bulk_create(
        MergedEntrant(pk=one.pk, link_key=one.link_key, entrant_id=first.id) for one in merged
    )
    if any(one.link_renewed for one in merged):
        Entrant.objects.filter(pk=first.id).update(link_renewed=True)
    united = Entrant.objects.get(pk=first.id)
    phones = filter(None, [united.phone, *(one.phone for one in merged)])
    united.phone = BETWEEN.join(dict.fromkeys(phones))[:CONTACT_LENGTH]
    payments.pool(united, team, tariff, len(team))
    united.save()
    merged.delete()
    Entrant.objects.filter(pk=first.id).update(
        checked_in=all(one.checked_in for one in team),
        affiliation=next((one.affiliation for one in team if one.affiliation), ""),
        fixed_table=next((one.fixed_table for one in team if one.fixed_table), None),
    )


def _describe(entrant: Entrant, details: Mapping[str, Any]) -> None:
    for name, value in details.items():
        if isinstance(value, str):
            value = printable(value) if name == "phone" else clean_name(value, required=False)
        setattr(entrant, name, value)
    entrant.fixed_table = entrant.fixed_table or None
    check_fields(entrant, "fixed_table", "number", "phone")


def _free_numbers(taken: set[int]) -> Iterator[int]:
    """Those after the highest come first, since a gap may still be on somebody's ticket."""
    highest = max(taken, default=0)
    numbers = chain(range(highest + 1, HIGHEST_NUMBER + 1), count(1))
    return (number for number in numbers if number not in taken)


def _take_number(entrant: Entrant, taken: set[int]) -> None:
    if entrant.number in taken:
        message = _("Another entrant already has number %(number)d.") % {"number": entrant.number}
        raise Refusal.because("duplicate-number", message, field="number")
    taken.add(entrant.number)


def _replace_players(
    tournament: Tournament,
    entrant: Entrant,
    choices: Sequence[PlayerChoice],
    actor: User | None,
    has_old_phone: bool,
) -> None:
    before = list(entrant.members.values_list("player", flat=True))
    check_size(Entry(choices, alone=len(before) == 1), team_size(tournament))
    roster = Roster(tournament.club, list(choices))
    players = list(map(roster.find, choices))
    if tournament.state == Tournament.State.RUNNING:
        settle(tournament, routine=True)  # a winner whom the job has yet to seat is not out
    busy = busy_players(tournament, {player.pk for player in players} - set(before), entrant.pk)
    after = [_claim(player, busy).pk for player in players]
    if after == before:
        return
    roster.save()
    entrant.former_players += before
    if has_old_phone:
        entrant.phone = phone_without(entrant.phone, set(before) - set(after), len(before))
    entrant.save(update_fields=["former_players", "phone"])
    entrant.members.all().delete()
    release_seats(tournament, after)
    members = EntrantPlayer.objects.filter(tournament=tournament, stands_in=False)
    elsewhere = set(members.filter(player__in=after).values_list("player", flat=True))
    EntrantPlayer.objects.bulk_create(
        EntrantPlayer(
            tournament=tournament,
            entrant=entrant,
            player_id=pk,
            position=seat,
            stands_in=pk in elsewhere,
        )
        for seat, pk in enumerate(after)
    )
    audit(tournament, actor, "players-replaced", entrants=[entrant.pk], before=before, after=after)


def _teams_that_left(tournament: Tournament) -> list[set[str]]:
    teams = defaultdict(set)
    for entrant, player in vacated_seats(tournament).values_list("entrant", "player"):
        teams[entrant].add(player)
    return list(teams.values())


def entered_players(tournament: Tournament) -> QuerySet[EntrantPlayer, str]:
    members = EntrantPlayer.objects.filter(tournament=tournament)
    return members.exclude(pk__in=vacated_seats(tournament)).values_list("player", flat=True)


def check_size(entry: Entry, size: int) -> None:
    if not (entry.alone and len(entry.players) == 1):
        require_team_size(len(entry.players), size)


def _claim(player: Player, entered: set[str]) -> Player:
    if player.pk in entered:
        message = _("%(name)s is already entered in this tournament.") % {"name": player.name}
        raise Refusal.because("duplicate-player", message, player=player.pk)
    entered.add(player.pk)
    return player


@transaction.atomic
def follow_urn(tournament: Tournament, order: Sequence[str], *, actor: User | None) -> None:
    """List the entrants as they came out, and have neighbours meet."""
    order_entrants(tournament, order, actor=actor)
    first = tournament.stages.get(number=1)
    if first.traits.rotates or not first.takes("seeding"):
        raise Conflict.because("invalid", _("This format cannot follow a draw from an urn."))
    first.seeding = "as-listed"
    first.save(update_fields=["options"])
