"""What each format is called, the line that explains it on the form, and its rule."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, npgettext

from tournaments.models import Tournament


class FormatWords(NamedTuple):
    name: Any
    help: Any = ""
    rule: Any = ""  # as the regulation states it


FORMAT_WORDS = {
    "knockout": FormatWords(
        _("Knockout"),
        _("Lose a match and you are out. Any number can enter."),
        rule=_("It is a knockout: whoever loses a match is out."),
    ),
    "double-knockout": FormatWords(
        _("Double knockout"),
        _("You are out only after losing twice."),
        rule=_(
            "It is a double knockout: a first defeat leads to the lower bracket, and a second is "
            "the end."
        ),
    ),
    "round-robin": FormatWords(
        _("Round robin"),
        _("Everyone meets everyone. Best with up to eight entrants."),
        rule=_("It is a round robin: all play all."),
    ),
    "drawn": FormatWords(
        _("Drawn opponents"),
        _("Everyone plays a few opponents, drawn by lot, for one table."),
        rule=_("Opponents are drawn by lot, and all are ranked together."),
    ),
    "calendar": FormatWords(
        _("A calendar of your own"),
        _("You write who meets whom, when and where. It is ranked like a round robin."),
        rule=_("The matches follow the organisers' calendar, and all are ranked together."),
    ),
    "swiss": FormatWords(
        _("Swiss"),
        _("Nobody is knocked out. Each round pairs those with similar scores."),
        rule=_(
            "Nobody is knocked out. From the second round, those with similar scores meet, and as"
            " far as possible not twice."
        ),
    ),
    "mitchell": FormatWords(
        _("Mitchell"),
        _("Half keep their table, and the others move up one table after each round."),
        rule=_(
            "Half of the entrants keep their table. After each round the others move up one table,"
            " and from the last to the first. In an odd field one rests, and nobody rests twice."
        ),
    ),
    "danese": FormatWords(
        _("Danese"),
        _("First meets second, third meets fourth, and so on, even if they have met."),
        rule=_(
            "First in the standings meets second at table 1, third meets fourth, and so on, even if"
            " they have met. In an odd field, the lowest who has not yet rested sits out."
        ),
    ),
    "baraonda": FormatWords(
        _("Baraonda"),
        _("People enter alone and change partner each round."),
        rule=_("People enter alone, get a new partner in each round, and are ranked one by one."),
    ),
    "tables": FormatWords(
        _("Drawn tables"),
        _("Tables are drawn afresh each round, and the scores add up."),
        rule=_("The tables are drawn afresh for each round."),
    ),
    # The form's name for a knockout with `stop_at`.
    "heat": FormatWords(
        _("Qualifying knockout"), _("It stops when some are left: a heat, or a preliminary round.")
    ),
    "placings": FormatWords(
        _("Placings only"),
        _("No matches: you type who finished where. Also for past years."),
        rule=_("Only the final placings are recorded."),
    ),
    # The planner's schemes of two stages.
    "groups-knockout": FormatWords(
        _("Groups, then knockout"),
        _("Everyone plays a few matches in a group, and the best go through."),
    ),
    "drawn-knockout": FormatWords(_("Drawn opponents, then knockout")),
    "swiss-knockout": FormatWords(_("Swiss, then knockout")),
    "mitchell-danese": FormatWords(_("Mitchell, then Danese")),
    "tables-final": FormatWords(_("Drawn tables, then a final table")),
}


def entrant_count(tournament: Tournament, count: int, people: int) -> str:
    """In Italian an "iscritto" is one person, so whole teams are counted as teams."""
    if tournament.variant == Tournament.Variant.PAIRS and people == 2 * count > 0:
        words = npgettext("pairs", "%(count)s entrant", "%(count)s entrants", count)
    elif tournament.variant == Tournament.Variant.TRIPLES and people == 3 * count > 0:
        words = npgettext("triples", "%(count)s entrant", "%(count)s entrants", count)
    else:
        words = ngettext("%(count)s entrant", "%(count)s entrants", count)
    return words % {"count": count}
