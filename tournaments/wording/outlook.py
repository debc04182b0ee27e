"""Who goes through, in words."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tournaments.standings.outlook import Need, Verdict

PROSPECTS = {
    Verdict.THROUGH: _("You are through."),
    Verdict.OUT: _("You can no longer go through."),
    Verdict.OPEN: _("It is still open."),
    Need.DRAW: _("A draw in your next match takes you through."),
    Need.WIN: _("Win and you are through."),
    Need.DECIDER: _("Win and you are through. Otherwise you are out."),
    Need.WIN_ALL: _("Win all your remaining matches and you are through."),
    Need.MUST_WIN: _("You must win your next match to keep a chance."),
}


def prospect(row: Mapping[str, Any]) -> str:
    """What an entrant reads on their own page. Empty where nobody goes through."""
    return str(PROSPECTS.get(row.get("needs") or row.get("outlook", ""), ""))


def going_through(row: Mapping[str, Any]) -> str:
    """How many go through from this row's table."""
    if not (places := row.get("places")):
        return ""
    if row["group"]:
        words = ngettext(
            "The first of each group goes through.",
            "The first %(count)d of each group go through.",
            places,
        )
    else:
        words = ngettext("The first goes through.", "The first %(count)d go through.", places)
    sentences = [words % {"count": places}]
    if extra := row["extra_places"]:
        words = ngettext(
            "So does the best of those placed next.",
            "So do the best %(count)d of those placed next.",
            extra,
        )
        sentences.append(words % {"count": extra})
    return " ".join(sentences)
