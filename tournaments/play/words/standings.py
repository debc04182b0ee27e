"""The notes to a table, and who goes through, in words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA
from tournaments.models import Adjustment, Stage
from tournaments.standings.outlook import Need, Verdict


class Mark(NamedTuple):
    """What is said beside a name, wherever its row is shown."""

    words: Any
    badge: str = ""  # a page's classes for it; with none it is a remark


WITHDRAWN = Mark(_("Withdrawn"), "badge")
UNDECIDED = Mark(_("Play-off or lot to come"), "badge badge--warning")
OUTLOOKS: dict[str, Mark] = {
    Verdict.THROUGH: Mark(pgettext_lazy("outlook", "Through"), "badge badge--done"),
    Verdict.OUT: Mark(pgettext_lazy("outlook", "Out"), "badge"),
}

# The footnote for rows that are `credited`.
CREDIT_NOTE = _(
    "For a bye or a forfeit, games and card points are credited at the entrant's own average, "
    "or at everyone's until it has played. A side that forfeits gets its average the losing "
    "way round."
)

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


def fallback_note(stage: Stage, asked: str, used: str) -> str:
    """For a table in which another ranking takes the place of the one that was asked for."""
    if asked == "scores":
        return gettext("Ranked by placing points, as some games were entered without card points.")
    if asked == "games-won":
        return gettext("Ranked by matches won, as some tables handed in totals alone.")
    if used == "results":
        return gettext("Ranked by matches won, as some were entered without their points.")
    if stage.tournament.card_game is BRISCOLA:
        return gettext("Ranked by games won, as some games were entered without card points.")
    return gettext("Ranked by games won, as some matches were entered without their points.")


def fallback_warning(stage: Stage, ranking: str) -> str:
    """Before a match is saved without the points that this ranking needs, if it needs them."""
    if ranking == "scores":
        return gettext(
            "The standings add up card points. If this match lacks them, everyone is ranked by "
            "their places at the tables instead, until they are entered."
        )
    if ranking == "victory-points":
        return gettext(
            "Victory points need each side's total. If this match lacks them, everyone is ranked "
            "by matches won instead, until they are entered."
        )
    if ranking != "card-points":
        return ""
    if stage.tournament.card_game is BRISCOLA:
        return gettext(
            "The standings add up card points. If this match lacks them, everyone is ranked by "
            "games won instead, until they are entered."
        )
    return gettext(
        "The standings add up the points scored. If this match lacks them, everyone is ranked by "
        "games won instead, until they are entered."
    )


def adjusted(adjustment: Adjustment) -> str:
    """Such as "Penalty of 2 points: late"."""
    size = abs(adjustment.points)
    form = 1 if size == 1 else 2  # ngettext takes no fractions
    if adjustment.points < 0:
        words = ngettext(
            "Penalty of %(points)s point: %(reason)s",
            "Penalty of %(points)s points: %(reason)s",
            form,
        )
    else:
        words = ngettext(
            "Bonus of %(points)s point: %(reason)s", "Bonus of %(points)s points: %(reason)s", form
        )
    return words % {"points": number_format(f"{size:g}"), "reason": adjustment.reason}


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
        if row.get("extra_from") == "any-place":
            words = ngettext(
                "So does the best of all the others.",
                "So do the best %(count)d of all the others.",
                extra,
            )
        sentences.append(words % {"count": extra})
    return " ".join(sentences)
