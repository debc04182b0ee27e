"""Lists of entrants as people write them in a chat, a note or a spreadsheet."""

import re

ORDINAL = r"\d+ ?(?:[°ºª^=]|(?:st|nd|rd|th)\b)(?: ?(?i:post[oi]|place|classificat[aeio])\b)?"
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
    """A team's name, if it has one, and its players.

    >>> read_line("1. Gli Assi: Rossi e Bianchi", team_size=2)
    ('Gli Assi', ('Rossi', 'Bianchi'))
    """
    entry = NUMBERING.sub("", text.strip()) if numbered else text
    team_name, _, players = entry.rpartition(":")
    return team_name.strip(), split_players(players.strip(), team_size)


def split_players(players: str, team_size: int) -> tuple[str, ...]:
    separators = TEAM_SEPARATORS if team_size > 1 else PLAIN_SEPARATORS
    parts = next((mark.split(players) for mark in separators if mark.search(players)), [players])
    return tuple(name for part in parts if (name := " ".join(part.split())))
