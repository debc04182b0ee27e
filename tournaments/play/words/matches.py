from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.match import MatchRules
from tournaments.formats.matches import Bracket
from tournaments.models import Match, Slot, Stage
from tournaments.play.conduct import conduct_of
from tournaments.play.words.games import is_in_deals
from tournaments.play.words.sheets import variant_words


def round_name(match: Match) -> str:
    """What players call this match's round: "Semi-finals", "Round 3"."""
    # The lower and consolation brackets begin in the stage's second round.
    number, own_number = {"number": match.round.number}, {"number": match.round.number - 1}
    match match.bracket, match.rounds_to_final:
        case Bracket.MAIN, _left if match.stage.survivors > 1:
            pass  # a knockout that stops early has no final to count back from
        case Bracket.THIRD_PLACE, _left:
            return _("Third place")
        case Bracket.SECOND_FINAL, _left:
            return _("Second final")
        case Bracket.MAIN | Bracket.FINAL, 0:
            return _("Final")
        case Bracket.MAIN, 1:
            return _("Semi-finals")
        case Bracket.MAIN, 2:
            return _("Quarter-finals")
        case Bracket.MAIN, 3:
            return _("Round of 16")
        case Bracket.UPPER, 0:
            return _("Upper bracket final")
        case Bracket.UPPER, _left:
            return _("Upper bracket, round %(number)d") % number
        case Bracket.LOWER, 0:
            return _("Lower bracket final")
        case Bracket.LOWER, _left:
            return _("Lower bracket, round %(number)d") % own_number
        case Bracket.CONSOLATION, 0:
            return _("Consolation final")
        case Bracket.CONSOLATION, _left:
            return _("Consolation, round %(number)d") % own_number
    if match.stage.is_round_by_round and (rounds := match.stage.rounds) and rounds > 1:
        return _("Round %(number)d of %(rounds)d") % {**number, "rounds": rounds}
    return numbered_round(match.stage, match.round.number)


def numbered_round(stage: Stage, number: int) -> str:
    return conduct_of(stage).round_name() % {"number": number}


def best_of(games: int) -> dict[str, int]:
    """Italians say "2 su 3" for the best of 3, so a translation is given both figures."""
    return {"games": games, "needed": games // 2 + 1}


def length_name(rules: MatchRules, variant: str) -> str:
    if rules.minutes:
        return _("%(minutes)d minutes") % {"minutes": rules.minutes}
    if rules.target:
        return _("First to %(points)d points") % {"points": rules.target}
    if rules.best_of and rules.best_of > 1:
        # xgettext: no-python-format
        return _("Best of %(games)d") % best_of(rules.best_of)
    games = rules.games or 1
    if rules.by_total and games > 1:
        return _("%(games)d games, on total points") % {"games": games}
    return str(variant_words(variant).so_many % {"games": games})


def match_length(stage: Stage, rules: MatchRules) -> str:
    """In the words of its game: "3 deals", "Best of 3, to 41"."""
    length, target = length_name(rules, stage.tournament.variant), stage.tournament.game_target
    if target and not rules.target:
        return _("%(length)s, to %(target)d") % {"length": length, "target": target}
    if not (rules.games and is_in_deals(stage)):
        return length
    return ngettext("%(deals)d deal", "%(deals)d deals", rules.games) % {"deals": rules.games}


def vacancy_name(slot: Slot, source_number: int | None) -> str:
    """What stands in a slot that has no entrant."""
    if slot.is_bye:
        return _("Bye")
    if source_number is None:
        return _("To be decided")
    if slot.source_place == 1:
        return _("Winner of match %(number)d") % {"number": source_number}
    return _("Loser of match %(number)d") % {"number": source_number}
