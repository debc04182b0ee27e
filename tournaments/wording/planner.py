"""The planner's proposals, and what to change when there are none, in the reader's language."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.formats.planner import Evening, Proposal, remedies
from tournaments.formats.schemes import Length
from tournaments.wording.formats import FORMAT_WORDS
from tournaments.wording.matches import best_of


def in_words(proposal: Proposal, start: time | None) -> dict[str, Any]:
    length = timedelta(minutes=proposal.minutes)
    return {
        "scheme": proposal.scheme.kind,
        "name": FORMAT_WORDS[proposal.scheme.kind].name,
        "description": describe(proposal),
        "minutes": proposal.minutes,
        "duration": duration(proposal.minutes),
        "finish": start and (datetime.combine(date.min, start) + length).time(),
        "fewest_matches": proposal.scheme.fewest_matches,
        "stages": proposal.stages,
    }


def describe(proposal: Proposal) -> str:
    first = {name: n for name, n in proposal.scheme.stages[0].items() if isinstance(n, int)}
    parts = []
    if rounds := first.get("rounds"):
        parts.append(ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds})
    if each := first.get("matches_each"):
        opponents = ngettext("%(count)s opponent each", "%(count)s opponents each", each)
        parts.append(opponents % {"count": each})
    if "groups" in first:
        parts.append(_("%(groups)d groups, the top %(qualify)d of each go through") % first)
    elif "qualify" in first:
        parts.append(_("the top %(qualify)d go through") % first)
    return " · ".join([*parts, _length(proposal.scheme.length)])


def duration(minutes: int) -> str:
    parts = {"hours": minutes // 60, "minutes": minutes % 60}
    if not parts["hours"]:
        return _("%(minutes)d min") % parts
    return (_("%(hours)d h %(minutes)d min") if parts["minutes"] else _("%(hours)d h")) % parts


def advice(evening: Evening) -> list[str]:
    """For an evening that nothing fits: changes that are each enough."""
    if evening.entrants < (size := evening.entrants_at_a_table):
        return [_("Find at least %(count)d entrants, to fill one table.") % {"count": size}]
    found = remedies(evening)
    lines = [_("Allow at least %(time)s.") % {"time": duration(found.minutes)}]
    if found.tables:
        lines.append(_("Set out at least %(count)d tables.") % {"count": found.tables})
    if found.entrants:
        lines.append(_("Take no more than %(count)d entrants.") % {"count": found.entrants})
    return lines


def _length(length: Length) -> str:
    if length.fixed:
        return _("%(games)d games at each table") % {"games": length.games}
    if length.games == 1:
        return _("matches of a single game")
    # xgettext: no-python-format
    return _("matches are best of %(games)d") % best_of(length.games)
