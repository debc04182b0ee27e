"""Tie-breaks in words, and why a row stands above the next."""

from collections import ChainMap
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA
from tournaments.models import Stage
from tournaments.play.words.games import is_in_deals
from tournaments.standings.tiebreaks import HEAD_TO_HEAD, needing


class TiebreakWords(NamedTuple):
    name: Any
    help: Any
    ahead: Any  # with the figures of this row and of the next
    signed: bool = False  # they are written with a plus


# With the play-off, by which an organiser can settle a tie.
TIEBREAK_WORDS = {
    "head-to-head": TiebreakWords(
        _("Head-to-head"),
        _("Only the matches among those who are level, provided that they have all met."),
        _("ahead on head-to-head, %(ours)s-%(theirs)s"),
    ),
    "wins": TiebreakWords(
        _("Matches won"),
        _("The matches won, by any score. At a table of several, first places not shared."),
        _("ahead on matches won, %(ours)s to %(theirs)s"),
    ),
    "game-difference": TiebreakWords(
        _("Game difference"),
        _("Games won minus games lost."),
        _("ahead on game difference, %(ours)s to %(theirs)s"),
        signed=True,
    ),
    "games-won": TiebreakWords(
        _("Games won"),
        _("All the games won, even in matches that were lost."),
        _("ahead on games won, %(ours)s to %(theirs)s"),
    ),
    "point-difference": TiebreakWords(
        _("Card point difference"),
        _("Card points taken minus card points given away."),
        _("ahead on card point difference, %(ours)s to %(theirs)s"),
        signed=True,
    ),
    "points-scored": TiebreakWords(
        _("Card points scored"),
        _("All the card points taken."),
        _("ahead on card points scored, %(ours)s to %(theirs)s"),
    ),
    "buchholz": TiebreakWords(
        _("Opponents' points"),
        _("The opponents' scores added up: harder opponents count for more."),
        _("ahead on opponents' points, %(ours)s to %(theirs)s"),
    ),
    "buchholz-cut-1": TiebreakWords(
        _("Opponents' points, less the lowest"),
        _("The opponents' scores added up, without the weakest opponent's."),
        _("ahead on opponents' points less the lowest, %(ours)s to %(theirs)s"),
    ),
    "sonneborn-berger": TiebreakWords(
        _("Beaten opponents' points"),
        _("The scores of the opponents beaten, plus half the scores of those drawn with."),
        _("ahead on beaten opponents' points, %(ours)s to %(theirs)s"),
    ),
    "calls-made": TiebreakWords(
        _("Calls made"),
        _("The deals in which the player was the caller, and won."),
        _("ahead on calls made, %(ours)s to %(theirs)s"),
    ),
    "peak-score": TiebreakWords(
        _("Highest running total"),
        _("The highest that the player's total stood after any deal."),
        _("ahead on highest running total, %(ours)s to %(theirs)s"),
    ),
    "countback": TiebreakWords(
        _("Countback"),
        _("The better score in the last deal, or else in the one before, and so on."),
        _("ahead on countback, %(ours)s to %(theirs)s in the last deal that differs"),
    ),
    "lot": TiebreakWords(
        _("Drawing of lots"),
        _("An automatic lot, which always comes out the same when repeated."),
        _("ahead by lot"),
    ),
    "play-off": TiebreakWords(
        _("Play-off"),
        _("Those who are level play for it, and the organiser records it."),
        _("ahead after a play-off"),
    ),
}


class Term(StrEnum):
    """How a stage differs from one of Briscola, in what its standings say."""

    POINTS = "points"  # they are another game's, and not card points
    DEALS = "deals"  # a match is counted in deals, and not in games
    LOWEST = "lowest"  # fewer points are better


def terms_of(stage: Stage) -> list[Term]:
    tournament = stage.tournament
    holding = {
        Term.POINTS: tournament.card_game is not BRISCOLA,
        Term.DEALS: is_in_deals(stage),
        Term.LOWEST: tournament.lowest_wins,
    }
    return [term for term, holds in holding.items() if holds]


_POINT_DIFFERENCE = TiebreakWords(
    _("Difference in points scored"),
    _("The points scored at the table minus those scored by the opponents."),
    _("ahead on the difference in points scored, %(ours)s to %(theirs)s"),
    signed=True,
)
IN_OTHER_TERMS = {
    Term.POINTS: {
        "point-difference": _POINT_DIFFERENCE,
        "points-scored": TiebreakWords(
            _("Points scored"),
            _("All the points scored at the table."),
            _("ahead on points scored, %(ours)s to %(theirs)s"),
        ),
    },
    Term.DEALS: {
        "game-difference": TiebreakWords(
            _("Deal difference"),
            _("Deals won minus deals lost."),
            _("ahead on deal difference, %(ours)s to %(theirs)s"),
            signed=True,
        ),
        "games-won": TiebreakWords(
            _("Deals won"),
            _("All the deals won, even in matches that were lost."),
            _("ahead on deals won, %(ours)s to %(theirs)s"),
        ),
    },
    Term.LOWEST: {
        "point-difference": _POINT_DIFFERENCE._replace(
            help=_("One's own points minus those of the opponents. The lower figure is better.")
        ),
        "points-scored": TiebreakWords(
            _("Fewest points scored"),
            _("All the points scored at the table. The lower figure is better."),
            _("ahead on fewer points scored, %(ours)s to %(theirs)s"),
        ),
    },
}
# For before the game is known.
IN_ANY_GAME = ChainMap(IN_OTHER_TERMS[Term.POINTS], TIEBREAK_WORDS)


def tiebreak_words(rule: str, terms: Collection[str]) -> TiebreakWords:
    words = TIEBREAK_WORDS[rule]
    for term, others in IN_OTHER_TERMS.items():
        if term in terms:
            words = others.get(rule, words)
    return words


def tiebreaks_of(stage: Stage) -> list[TiebreakWords]:
    terms = terms_of(stage)
    return [tiebreak_words(rule, terms) for rule in stage.tiebreaks]


def explain(row: Mapping[str, Any]) -> str:
    """Why a row, in its JSON form, stands above or level with the next. Empty without a tie."""
    tie = row.get("tie")
    if not tie:
        return ""
    parts, terms = [_level_on(tie)], row.get("terms", ())
    if set(tie["skipped"]).intersection(needing("deals", "games")):
        parts.append(gettext("deals not compared, as some tables handed in totals alone"))
    if set(tie["skipped"]).intersection(needing("points")):
        parts.append(
            gettext("points not compared, as some matches were entered without them")
            if Term.POINTS in terms
            else gettext("card points not compared, as some games were entered without them")
        )
    parts.append(_settled_by(tie, terms))
    return "; ".join(parts)


def _level_on(tie: Mapping[str, Any]) -> str:
    if wins := tie["wins"]:
        return ngettext("level on %(count)s win", "level on %(count)s wins", wins) % {"count": wins}
    form = 1 if abs(tie["score"]) == 1 else 2  # ngettext takes no fractions
    if tie["per_match"]:
        words = ngettext(
            "level on %(score)s point a match", "level on %(score)s points a match", form
        )
    else:
        words = ngettext("level on %(score)s point", "level on %(score)s points", form)
    return words % {"score": number_format(tie["score"])}


def _settled_by(tie: Mapping[str, Any], terms: Collection[str]) -> str:
    rule = tie["rule"]
    if rule is None:
        return gettext("no tie-break separates them")
    words = tiebreak_words(rule, terms)
    if tie["values"] is None:
        return str(words.ahead)
    ours, theirs = (
        ("+" if words.signed and v > 0 else "") + number_format(v) for v in tie["values"]
    )
    figures = {"ours": ours, "theirs": theirs, "count": tie["among"]}
    if rule == HEAD_TO_HEAD and tie["among"] > 2:
        return gettext("ahead on head-to-head among %(count)s, %(ours)s-%(theirs)s") % figures
    return str(words.ahead) % figures
