"""Lists of entrants as people write them in a chat, a note or a spreadsheet."""

import re
from collections.abc import Sequence

from tournaments.files.names import hiding_extras

ORDINAL = r"\d+ ?(?:[°ºª^=]|(?:st|nd|rd|th)\b)(?: ?(?i:post[oi]|place|classificat[aeio])\b)?"
FIGURES = re.compile(rf"(?:n\W{{0,2}})?[\d\s.,:/()+°#€-]+|{ORDINAL}", re.IGNORECASE)
# A bare number before a team's name is part of it, as in "4 Assi: Rossi / Bianchi".
NUMBERING = re.compile(
    rf"^(?:{ORDINAL} ?[.):,;\t–-]*|\d+ ?[.):,;\t–-]+|\d+ (?![^:]*:)|\d+$|[-–•*]+)\s*"
)
# The first that occurs in a line is its separator, so "Rossi, Mario / Bianchi, Ada" is two people.
PLAIN_SEPARATORS = (re.compile("/"), re.compile("\t"))
TEAM_SEPARATORS = (
    *PLAIN_SEPARATORS,
    re.compile(";"),
    re.compile(r"\s-|-\s|[–—]"),
    re.compile(r"[,&+]|\s(?:e|ed|and)\s"),
    re.compile(r"\sE\s"),
)


def read_line(text: str, team_size: int, *, numbered: bool = True) -> tuple[str, tuple[str, ...]]:
    """A team's name, if it has one, and its players as they are written.

    >>> read_line("1. Gli Assi: Rossi e Bianchi", team_size=2)
    ('Gli Assi', ('Rossi', 'Bianchi'))
    """
    entry = NUMBERING.sub("", text.strip()) if numbered else text
    colon = hiding_extras(entry).rfind(":")
    return entry[: max(colon, 0)].strip(), split_players(entry[colon + 1 :].strip(), team_size)


def split_players(players: str, team_size: int) -> tuple[str, ...]:
    separators = TEAM_SEPARATORS if team_size > 1 else PLAIN_SEPARATORS
    visible = hiding_extras(players.rstrip(" ,;"))
    marks = next(filter(None, (list(mark.finditer(visible)) for mark in separators)), [])
    cuts = [0, *(end for mark in marks for end in mark.span()), len(visible)]
    parts = (players[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return tuple(name for part in parts if (name := " ".join(part.split())))


def are_teams(cells: Sequence[str], team_size: int) -> bool:
    """Whether most of them name a whole team."""
    whole = sum(len(split_players(cell, team_size)) == team_size > 1 for cell in cells)
    return 2 * whole > len(cells)
