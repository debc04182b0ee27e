"""Who is sitting out the next round, who has re-entered, and whether anyone can still join."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from tournaments.formats.format import Latecomer
from tournaments.formats.matches import Bracket
from tournaments.models import Entrant, Match, Revision, Slot, Stage, Tournament
from tournaments.selectors.setup.stages import current_stage, has_rounds_left, last_round


@dataclass(frozen=True)
class LateEntry:
    possible: bool
    explanation: str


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
    if slots.count() != 1 or not _has_a_bye_to_give(stage):
        return None
    slot = slots.get()
    return None if slot.match.winner in (None, slot.side) else slot.match


def late_entry(tournament: Tournament) -> LateEntry | None:
    """What would become of someone who entered now. None before the draw."""
    stage = current_stage(tournament)
    if stage is None:
        return None
    if tournament.state == Tournament.State.FINISHED:
        return LateEntry(False, _("The tournament is already finished."))
    if stage.number > 1:
        return LateEntry(False, _("It is too late to enter: the first stage is over."))
    match stage.traits.latecomer:
        case Latecomer.TAKES_A_BYE if _has_a_bye_to_give(stage):
            return LateEntry(True, _("They take the place of a bye, and play whoever had it."))
        case Latecomer.TAKES_A_BYE:
            return LateEntry(False, _("It is too late to enter: the bracket has no free place."))
        case Latecomer.JOINS_A_GROUP if stage.groups > 1:
            return LateEntry(True, _("They join the smallest group, and play everyone in it."))
        case Latecomer.JOINS_A_GROUP:
            return LateEntry(True, _("They play everyone, in extra rounds if need be."))
        case Latecomer.JOINS_NEXT_ROUND if has_rounds_left(stage):
            text = _("They play from round %(number)d. The rounds they missed are worth nothing.")
            return LateEntry(True, text % {"number": last_round(stage) + 1})
        case Latecomer.IS_REFUSED:
            return LateEntry(False, _("It is too late to enter: every match has been drawn up."))
    return LateEntry(False, _("It is too late to enter: no round is left to join."))


def _has_a_bye_to_give(stage: Stage) -> bool:
    """Whether someone who had a bye has not begun their next match."""
    played_on = Slot.objects.filter(
        source_match=OuterRef("pk"), source_place=1, match__result__kind=Revision.Kind.ENTERED
    )
    return first_round_byes(stage).exclude(Exists(played_on)).exists()


def first_round_byes(stage: Stage) -> QuerySet[Match]:
    return stage.matches.filter(
        round__number=1, bracket__in=[Bracket.MAIN, Bracket.UPPER], outcome=Match.Outcome.BYE
    )
