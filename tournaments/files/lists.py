"""Lists of entrants as people write them in a chat, a note or a spreadsheet."""

import re
from dataclasses import dataclass

# A bare number before a team's name is part of it, as in "4 Assi: Rossi / Bianchi".
NUMBERING = re.compile(r"^(?:\d+ ?[.)°:,;\t–-]+|\d+ (?![^:]*:)|\d+$|[-–•*]+)\s*")
# The first that occurs in a line is its separator, so "Rossi, Mario / Bianchi, Ada" is two people.
PLAIN_SEPARATORS = (re.compile("/"), re.compile("\t"))
TEAM_SEPARATORS = (
    *PLAIN_SEPARATORS,
    re.compile(";"),
    re.compile(r"\s-|-\s|[–—]"),
    re.compile(r"[,&+]|\s(?:e|ed|and)\s"),
    re.compile(r"\sE\s"),
)


@dataclass(frozen=True)
class Line:
    number: int
    team_name: str
    players: tuple[str, ...]


def read_list(text: str, team_size: int) -> list[Line]:
    """One entrant for each line that holds any. Lines keep their numbers in the text.

    >>> read_list("1. Gli Assi: Rossi e Bianchi", team_size=2)
    [Line(number=1, team_name='Gli Assi', players=('Rossi', 'Bianchi'))]
    """
    separators = TEAM_SEPARATORS if team_size > 1 else PLAIN_SEPARATORS
    lines = []
    for number, written in enumerate(text.splitlines(), 1):
        if entry := NUMBERING.sub("", written.strip()):
            team_name, _, players = entry.rpartition(":")
            lines.append(Line(number, team_name.strip(), _split(players.strip(), separators)))
    return lines


def _split(players: str, separators: tuple[re.Pattern[str], ...]) -> tuple[str, ...]:
    parts = next((mark.split(players) for mark in separators if mark.search(players)), [players])
    return tuple(name for part in parts if (name := " ".join(part.split())))
