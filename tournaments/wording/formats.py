"""What each format is called, and the line that explains it on the form."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _


class FormatWords(NamedTuple):
    name: Any
    help: Any = ""


FORMAT_WORDS = {
    "knockout": FormatWords(
        _("Knockout"), _("Lose a match and you are out. Any number can enter.")
    ),
    "double-knockout": FormatWords(_("Double knockout"), _("You are out only after losing twice.")),
    "round-robin": FormatWords(
        _("Round robin"), _("Everyone meets everyone. Best with up to eight entrants.")
    ),
    "drawn": FormatWords(
        _("Drawn opponents"), _("Everyone plays a few opponents, drawn by lot, for one table.")
    ),
    "swiss": FormatWords(
        _("Swiss"), _("Nobody is knocked out. Each round pairs those with similar scores.")
    ),
    "baraonda": FormatWords(_("Baraonda"), _("People enter alone and change partner each round.")),
    "tables": FormatWords(
        _("Drawn tables"), _("Tables are drawn afresh each round, and the scores add up.")
    ),
    # The form's name for a knockout with `stop_at`.
    "heat": FormatWords(
        _("Qualifying knockout"), _("It stops when some are left: a heat, or a preliminary round.")
    ),
    "placings": FormatWords(
        _("Placings only"), _("No matches: you type who finished where. Also for past years.")
    ),
    # The planner's schemes of two stages.
    "groups-knockout": FormatWords(
        _("Groups, then knockout"),
        _("Everyone plays a few matches in a group, and the best go through."),
    ),
    "swiss-knockout": FormatWords(_("Swiss, then knockout")),
    "tables-final": FormatWords(_("Drawn tables, then a final table")),
}
