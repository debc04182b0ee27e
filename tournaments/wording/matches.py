from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.match import MatchRules
from tournaments.formats.plan import Bracket
from tournaments.models import Match, Slot


def round_name(match: Match) -> str:
    """What players call this match's round: "Semi-finals", "Round 3"."""
    if match.bracket == Bracket.THIRD_PLACE:
        return _("Third place")
    if match.bracket == Bracket.MAIN:
        names = {0: _("Final"), 1: _("Semi-finals"), 2: _("Quarter-finals"), 3: _("Round of 16")}
        if match.rounds_to_final in names:
            return names[match.rounds_to_final]
    return _("Round %(number)d") % {"number": match.round.number}


def length_name(rules: MatchRules) -> str:
    if rules.target:
        return _("First to %(points)d points") % {"points": rules.target}
    if rules.best_of and rules.best_of > 1:
        return _("Best of %(games)d") % {"games": rules.best_of}
    games = rules.games or 1
    return ngettext("%(games)d game", "%(games)d games", games) % {"games": games}


def vacancy_name(slot: Slot, source_number: int | None) -> str:
    """What stands in a slot that has no entrant."""
    if slot.is_bye:
        return _("Bye")
    if source_number is None:
        return _("To be decided")
    if slot.source_place == 1:
        return _("Winner of match %(number)d") % {"number": source_number}
    return _("Loser of match %(number)d") % {"number": source_number}
