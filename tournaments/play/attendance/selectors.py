"""Who can still join, leave or come back, and who would take a leaver's place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import chain

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.formats.format import Latecomer
from tournaments.formats.matches import Bracket
from tournaments.formats.round_robin import LARGEST_GROUP
from tournaments.models import Entrant, EntrantPlayer, Match, Revision, Slot, Stage, Tournament
from tournaments.play.entrant_cards import EntrantCard, card_of, team_size
from tournaments.play.matches.cards import match_cards
from tournaments.play.matches.fixtures import stored_matches
from tournaments.play.ranking.tables import Ranking, last_bracket_round
from tournaments.play.stages import (
    MOST_DRAWN,
    current_stage,
    everyone_goes_on,
    following_stage,
    has_rounds_left,
    in_one_table,
    last_round,
    matches_at_once,
)
from tournaments.web.refusals import Reason

# Matches with a game on their sheet or waiting on a phone; and those with a forfeit entered, too.
BEGUN = Q(result__games__0__isnull=False) | Q(reports__version=F("version"))
ENTERED = BEGUN | Q(result__kind=Revision.Kind.ENTERED)


@dataclass(frozen=True)
class LateEntry:
    possible: bool
    explanation: str


@dataclass(frozen=True)
class EndedTable:
    others: list[EntrantCard]
    begun: bool
    is_last: bool  # of the whole tournament


def round_to_miss(entrant: Entrant) -> int | None:
    """The round that would be drawn for them next, if there is one."""
    stage = current_stage(entrant.tournament)
    if stage is None or stage.is_bracket or not has_rounds_left(stage):
        return None
    return last_round(stage) + 1 if stage.seeds.filter(entrant=entrant).exists() else None


def absentees(tournament: Tournament) -> set[str | None]:
    """The ids of those who will be left out of the next round's draw."""
    stage = current_stage(tournament)
    if stage is None or not has_rounds_left(stage):
        return set()
    number = last_round(stage) + 1
    seeds = stage.seeds.values_list("entrant", "missed_rounds")
    return {entrant for entrant, missed in seeds if number in missed}


def reentered(tournament: Tournament) -> set[str | None]:
    """The ids of the losers who have taken the place of a bye."""
    slots = Slot.objects.filter(
        match__stage__tournament=tournament, match__bracket=Bracket.MAIN, source_place=2
    )
    return set(slots.values_list("entrant", flat=True))


def reentry_match(tournament: Tournament, entrant: Entrant) -> Match | None:
    """The match whose loss lets this entrant re-enter."""
    stage = current_stage(tournament)
    if stage is None or not stage.traits.allows_reentry or entrant.withdrawn:
        return None
    if tournament.state == Tournament.State.FINISHED:
        return None
    slots = entrant.slots.filter(match__stage=stage, match__bracket=Bracket.MAIN)
    if slots.count() != 1 or not free_byes(stage):
        return None
    slot = slots.get()
    if stage.matches.filter(ENTERED, slots__entrant=entrant).exclude(pk=slot.match_id).exists():
        return None  # they have gone on in the consolation bracket
    return None if slot.match.winner in (None, slot.side) else slot.match


def late_entry(tournament: Tournament) -> LateEntry | None:
    """What would become of someone who entered now. None before the draw."""
    stage = current_stage(tournament)
    if stage is None:
        return None
    if tournament.state == Tournament.State.FINISHED:
        return LateEntry(False, _("The tournament is already finished."))
    stages = list(tournament.stages.all())
    if not in_one_table(stages[: stage.number]):
        return LateEntry(False, _("It is too late to enter: the first stage is over."))
    match stage.traits.latecomer:
        case Latecomer.TAKES_A_BYE if free_byes(stage):
            return LateEntry(True, _("They take the place of a bye, and play whoever had it."))
        case Latecomer.TAKES_A_BYE:
            return LateEntry(False, _("It is too late to enter: the bracket has no free place."))
        case Latecomer.JOINS_A_GROUP if _groups_are_full(stage):
            return LateEntry(False, _("There is no room: the groups are as large as they can be."))
        case Latecomer.JOINS_A_GROUP if stage.groups > 1:
            return LateEntry(True, _("They join the smallest group, and play everyone in it."))
        case Latecomer.JOINS_A_GROUP:
            return LateEntry(True, _("They play everyone, in extra rounds if need be."))
        case Latecomer.JOINS_NEXT_ROUND if has_rounds_left(stage):
            text = _("They play from round %(number)d. The rounds they missed are worth nothing.")
            return LateEntry(True, text % {"number": last_round(stage) + 1})
        case Latecomer.JOINS_NEXT_ROUND if everyone_goes_on(stage, following_stage(stage)):
            text = _("They play from the next stage. The rounds they missed are worth nothing.")
            return LateEntry(True, text)
        case Latecomer.IS_REFUSED:
            return LateEntry(False, _("It is too late to enter: every match has been drawn up."))
    return LateEntry(False, _("It is too late to enter: no round is left to join."))


def _groups_are_full(stage: Stage) -> bool:
    sizes = Counter(stage.seeds.values_list("group", flat=True)).values()
    too_many = matches_at_once(stage, sum(sizes) + 1) > MOST_DRAWN
    return too_many or min(sizes, default=0) >= LARGEST_GROUP


def free_byes(stage: Stage) -> list[Slot]:
    """The empty first-round slots on which no result rests, the weakest seed's first."""
    byes = stage.matches.filter(
        round__number=1, bracket__in=[Bracket.MAIN, Bracket.UPPER], outcome=Match.Outcome.BYE
    )
    slots = list(Slot.objects.filter(match__in=byes))
    holders = {slot.match_id: slot.seed for slot in slots if slot.seed}
    if not holders:
        return []
    relied_on = _with_their_feeders(stage, stage.matches.filter(ENTERED))
    empty = (slot for slot in slots if slot.seed is None and slot.source_match_id is None)
    free = [slot for slot in empty if slot.match_id in holders and slot.match_id not in relied_on]
    return sorted(free, key=lambda slot: -holders[slot.match_id])


def _with_their_feeders(stage: Stage, matches: QuerySet[Match]) -> set[str]:
    feeders = defaultdict(list)
    fed = Slot.objects.filter(match__stage=stage).exclude(source_match=None)
    for match, feeder in fed.values_list("match", "source_match"):
        feeders[match].append(feeder)
    found: set[str] = set()
    level = set(matches.values_list("pk", flat=True))
    while level:
        found |= level
        level = {feeder for match in level for feeder in feeders[match]} - found
    return found


def is_removable(entrant: Entrant) -> bool:
    """Anyone who is in no stage, and a latecomer who has not played or been in a draw."""
    seeds = list(entrant.seeds.all())
    if not seeds:
        return True
    stage = current_stage(entrant.tournament)
    if stage is None or stage.number > 1 or entrant.tournament.state != Tournament.State.RUNNING:
        return False
    fields = list(stage.draws.values_list("request__field", flat=True))
    drawn = {candidate["entrant"] for field in fields for candidate in field}
    if entrant.pk in drawn or seeds[0].number <= len(fields[0]):  # a swap can exchange seeds
        return False
    return not stage.matches.filter(BEGUN, slots__entrant=entrant).exists()


def is_still_in(entrant: Entrant) -> bool:
    """Whether they have a match to play, or can yet be drawn for one."""
    tournament = entrant.tournament
    stage = current_stage(tournament)
    if stage is None:
        return True
    if tournament.state == Tournament.State.FINISHED or not entrant.seeds.filter(stage=stage):
        return False
    slots = list(entrant.slots.filter(match__stage=stage).select_related("match"))
    if any(not slot.match.outcome for slot in slots):
        return True
    goes_on = has_rounds_left(stage) or following_stage(stage) is not None
    if not stage.is_bracket:
        return goes_on
    return goes_on and entrant.pk in (
        fixture.finisher(1) for fixture in last_bracket_round(stored_matches(stage))
    )


def vacated_seats(tournament: Tournament) -> QuerySet[EntrantPlayer]:
    """Those of teams that left before any draw, whose players may enter with other partners."""
    seats = EntrantPlayer.objects.filter(
        tournament=tournament, entrant__withdrawn=True, entrant__seeds=None
    )
    return seats if team_size(tournament) > 1 else seats.none()


def busy_players(tournament: Tournament, ids: Collection[str], team: str | None) -> set[str]:
    """Those who are entered, and so cannot join `team`. Whoever is out can stand in for it."""
    entries = EntrantPlayer.objects.filter(tournament=tournament, player__in=ids)
    others = entries.exclude(entrant=team).exclude(pk__in=vacated_seats(tournament))
    may_stand_in = team and tournament.state == Tournament.State.RUNNING
    return {
        entry.player_id
        for entry in others.select_related("entrant__tournament")
        if not may_stand_in or (not entry.entrant.withdrawn and is_still_in(entry.entrant))
    }


def resting_heir(stage: Stage, leaver: Entrant) -> tuple[Slot, Slot] | None:
    """The leaver's seat at a table that has not begun, and that of someone who is sitting out."""
    this_round = Slot.objects.filter(match__stage=stage, match__round__number=last_round(stage))
    seat = this_round.filter(entrant=leaver, match__outcome="", match__result=None).first()
    resting = this_round.filter(match__outcome=Match.Outcome.BYE, entrant__withdrawn=False).first()
    if seat and resting and not stage.matches.filter(BEGUN, pk=seat.match_id).exists():
        return seat, resting
    return None


def table_ended_by(leaver: Entrant) -> EndedTable | None:
    """The match that their withdrawal would end for others who are not simply their opponents."""
    stage = current_stage(leaver.tournament)
    if stage is None or not stage.traits.rotates or resting_heir(stage, leaver):
        return None
    still_open = stage.matches.filter(outcome="").exclude(state=Match.State.DONE)
    for card in match_cards(leaver.tournament, still_open.filter(slots__entrant=leaver)):
        others = [one for side in card.sides for one in side.entrants if one.id != leaver.pk]
        more = still_open.count() > 1 or has_rounds_left(stage) or following_stage(stage)
        return EndedTable(others, begun=bool(card.sheet.games), is_last=not more)
    return None


def players_in_two(tournament: Tournament, counts: Callable[[Entrant], bool]) -> list[Reason]:
    """A reason for each stand-in who is in two of the entrants that count."""
    members = EntrantPlayer.objects.filter(tournament=tournament)
    standing_in = members.filter(player__in=members.filter(stands_in=True).values("player"))
    teams = defaultdict(list)
    for member in standing_in.select_related("player", "entrant").order_by("stands_in", "pk"):
        member.entrant.tournament = tournament
        if not member.entrant.withdrawn and counts(member.entrant):
            teams[member.player].append(member.entrant)
    message = _(
        "%(name)s would play both for %(own)s and for %(other)s. "
        "Change the players of one of them first."
    )
    return [
        Reason(
            "duplicate-player",
            message % {"name": player.name, "own": card_of(own[0]), "other": card_of(own[1])},
            {"player": player.pk},
        )
        for player, own in teams.items()
        if len(own) > 1
    ]


def next_in_line(leaver: Entrant) -> list[str]:
    """Who would take the seat of a qualifier who has not begun: one, or several who are level."""
    tournament = leaver.tournament
    stage = current_stage(tournament)
    if stage is None or stage.number == 1 or tournament.state != Tournament.State.RUNNING:
        return []
    before = tournament.stages.get(number=stage.number - 1)
    seated = set(stage.seeds.values_list("entrant", flat=True))
    # In a bracket, everyone below the leaver moves up a line.
    moved = stage.matches.all() if stage.is_bracket else stage.matches.filter(slots__entrant=leaver)
    if (
        leaver.pk not in seated
        or (stage.is_round_by_round and last_round(stage) > 1)
        or moved.filter(BEGUN).exists()
        or before.matches.filter(outcome="").exists()
    ):
        return []
    cut = Ranking(before, without=frozenset(gone_with(leaver, stage))).cut
    if cut is None or len(cut.qualifiers) < stage.seeds.count():
        return []
    candidates = chain((one.entrant for one in cut.qualifiers), *cut.ties)
    return [pk for pk in candidates if pk and pk not in seated]


def seats_on_offer(stage: Stage) -> list[EntrantCard]:
    """The qualifiers whose forfeit has cancelled a whole table, and who can be replaced."""
    if stage.number == 1 or not stage.traits.rotates:
        return []
    slots = Slot.objects.filter(match__stage=stage, match__outcome=Match.Outcome.FORFEIT)
    return [
        card_of(slot.entrant)
        for slot in slots.select_related("match", "entrant")
        if slot.entrant and slot.match.places[slot.side] is None and next_in_line(slot.entrant)
    ]


def gone_with(leaver: Entrant, stage: Stage) -> list[str]:
    """The leaver, and those outside the stage who cannot take the seat as they too have left."""
    others = leaver.tournament.entrants.filter(withdrawn=True).exclude(seeds__stage=stage)
    return [leaver.pk, *others.values_list("pk", flat=True)]
