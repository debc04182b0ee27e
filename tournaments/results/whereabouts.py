"""Where each entrant should be now: the answer to "which table am I at?"."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from tournaments.formats.bracket_places import SIDE_BRACKETS
from tournaments.formats.matches import Bracket
from tournaments.models import Match, Slot, Stage, Tournament
from tournaments.play.entrant_cards import EntrantCard, cards_by_name, team_size
from tournaments.play.matches.cards import MatchCard, matches_of
from tournaments.play.matches.dates import Turn, When, turn_of
from tournaments.play.matches.stored import shown_cards
from tournaments.play.ranking.rows import stored_rows
from tournaments.play.stages import current_stage
from tournaments.web.caches import StampedCache

KNOCKING_OUT = (Bracket.MAIN, Bracket.LOWER)

_to_gain: StampedCache[dict[str, int | None]] = StampedCache(20)


@dataclass(frozen=True)
class Whereabouts:
    entrant: EntrantCard
    status: str = ""  # empty when the match says it all
    card: MatchCard | None = None
    row: dict[str, Any] | None = None  # their line in the standings that matter now

    @property
    def opponents(self) -> list[str]:
        sides = self.card.sides if self.card else ()
        return [side.name for side in sides if not side.has(self.entrant)]

    @property
    def partners(self) -> list[str]:
        sides = self.card.sides if self.card else ()
        own = [side for side in sides if side.has(self.entrant)]
        return [
            other.name for side in own for other in side.entrants if other.id != self.entrant.id
        ]


class _Fixture(NamedTuple):
    match: str
    round: int
    state: str
    outcome: str
    side: int
    places: list[int] | None
    turn: Turn


def whereabouts(tournament: Tournament) -> list[Whereabouts]:
    """Everyone, by name. A draw that awaits review gives nothing away."""
    entrants = cards_by_name(tournament)
    placings = {row["entrant"]: row for row in stored_rows(tournament)}
    if tournament.state == Tournament.State.FINISHED:
        return [
            Whereabouts(entrant, _("The tournament is over"), row=placings.get(entrant.id))
            for entrant in entrants
        ]
    stage = tournament.stages.filter(drawn_rounds__published=True).order_by("number").last()
    if stage is None:
        size = team_size(tournament)
        return [Whereabouts(entrant, _before_the_draw(entrant, size)) for entrant in entrants]
    return _in_play(tournament, stage, entrants, placings)


def _before_the_draw(entrant: EntrantCard, size: int) -> str:
    if entrant.withdrawn:
        return _("Not in the draw: ask the organiser")
    return _("Waiting for a team") if len(entrant.players) < size else _("Waiting for the draw")


def _in_play(
    tournament: Tournament, stage: Stage, entrants: list[EntrantCard], placings: dict[str, Any]
) -> list[Whereabouts]:
    fixtures = _fixtures(stage)
    coming = {pk: match for pk, own in fixtures.items() if (match := _next_match(own))}
    shown = matches_of(tournament).filter(pk__in=set(coming.values()))
    cards = {card.match.pk: card for card in shown_cards(tournament, shown)}
    every = [fixture for own in fixtures.values() for fixture in own]
    this_round = min(
        (fixture.round for fixture in every if fixture.state != Match.State.DONE),
        default=max((fixture.round for fixture in every), default=0),
    )
    table = {row["entrant"]: row for row in stored_rows(tournament, stage.number)}
    seeded = set(stage.seeds.values_list("entrant", flat=True))
    found = []
    for entrant in entrants:
        own, card = fixtures[entrant.id], cards.get(coming.get(entrant.id, ""))
        has_played = any(fixture.outcome == Match.Outcome.PLAYED for fixture in own)
        row = table.get(entrant.id) if has_played and not stage.is_bracket else None
        if entrant.withdrawn:
            found.append(Whereabouts(entrant, _("Withdrawn"), row=row))
        elif entrant.id not in seeded or (stage.is_bracket and not card and _lost_last(own)):
            out = _("Out of the tournament")
            rank = (row := placings.get(entrant.id)) and final_rank(tournament, row)
            found.append(
                Whereabouts(entrant, out, row=row | {"rank": rank} if row and rank else None)
            )
        else:
            found.append(Whereabouts(entrant, _status(own, card, this_round), card, row))
    return found


def _fixtures(stage: Stage) -> dict[str, list[_Fixture]]:
    slots = Slot.objects.filter(match__stage=stage, match__round__published=True)
    rows = slots.order_by("match__round__number", "match__number").values_list(
        "entrant",
        "match",
        "match__round__number",
        "match__state",
        "match__outcome",
        "side",
        "match__places",
        Coalesce("match__starts_at", "match__round__starts_at"),
        "match__to_be_arranged",
    )
    fixtures = defaultdict(list)
    for row in rows:
        if row[0] and row[4] != Match.Outcome.NOT_NEEDED:
            turn = turn_of(stage.tournament, row[7], row[8])
            fixtures[row[0]].append(_Fixture._make((*row[1:7], turn)))
    return fixtures


def _next_match(own: list[_Fixture]) -> str | None:
    """One that has been called comes before an earlier one that has not."""
    unplayed = [fixture for fixture in own if fixture.state != Match.State.DONE]
    if all(one.turn != Turn() for one in unplayed):  # all have dates, or await one
        unplayed.sort(key=lambda one: one.turn)
    unplayed.sort(
        key=lambda one: (one.state == Match.State.WAITING, one.turn.when == When.TO_BE_ARRANGED)
    )
    return unplayed[0].match if unplayed else None


def _lost_last(own: list[_Fixture]) -> bool:
    if not own or own[-1].outcome == Match.Outcome.BYE:
        return False
    return not own[-1].places or own[-1].places[own[-1].side] != 1


def _status(own: list[_Fixture], card: MatchCard | None, this_round: int) -> str:
    if card and card.match.state != Match.State.WAITING:
        return "" if card.match.table else _("Ready to play")
    if card and not card.turn.is_due:
        return _("Next match")
    if any(f.round == this_round and f.outcome == Match.Outcome.BYE for f in own):
        return _("No match this round")
    return _("Waiting to be called") if card else _("Waiting for what comes next")


def final_rank(tournament: Tournament, row: Mapping[str, Any]) -> int | None:
    """For a row of the overall placings. None while it is not yet certain.

    Its `rank` counts everyone who is still playing as ahead, though each open match up to its own
    round has a loser who will not be.
    """
    if tournament.state != Tournament.State.RUNNING:
        return int(row["rank"])
    stamp = tournament.edition, tournament.synced_version
    if (gains := _to_gain.get(tournament.pk, stamp)) is None:
        gains = _to_gain.put(tournament.pk, _places_to_gain(tournament), stamp)
    gain = gains.get(row["entrant"], 0)
    return None if gain is None else row["rank"] - gain


def _places_to_gain(tournament: Tournament) -> dict[str, int | None]:
    stage = current_stage(tournament)
    if stage is None or not stage.is_bracket:
        return {}
    matches = stage.matches.filter(round__published=True).exclude(slots__is_bye=True)
    rounds = ("bracket", "round__number")
    # A result that the standings have not yet counted is still to come, as far as they know.
    awaited = matches.filter(outcome="") | matches.filter(stamp__gt=tournament.synced_version)
    to_come = Counter(awaited.values_list(*rounds))
    slots = Slot.objects.filter(match__in=matches).exclude(entrant=None)
    in_order = slots.order_by("match__round__number", "match__number").values_list(
        "entrant", "side", *(f"match__{name}" for name in ("places", "stamp", *rounds))
    )
    gains: dict[str, int | None] = {}
    for entrant, side, places, stamp, bracket, number in in_order:  # so their last match decides
        losers = sum(count for (own, n), count in to_come.items() if own == bracket and n <= number)
        if not places or stamp > tournament.synced_version:
            gains[entrant] = None
        elif bracket in SIDE_BRACKETS:
            gains[entrant] = None if losers else 0
        elif places[side] == 1:
            gains[entrant] = None
        else:
            gains[entrant] = losers if bracket in KNOCKING_OUT else 0
    return gains
