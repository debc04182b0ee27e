"""A piece of news for a chat, already in the reader's language, as a text or a picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import pgettext

from tournaments.names.printable import printable

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Contestant(NamedTuple):
    name: str
    score: str = ""
    won: bool = False
    vacant: bool = False  # such as "Winner of match 3"


class Placing(NamedTuple):
    rank: int | None  # None before any result
    name: str
    score: str = ""
    note: str = ""
    medal: bool = False


class Meeting(NamedTuple):
    sides: tuple[Contestant, ...]
    note: str = ""
    feeders: tuple["Meeting", ...] = ()  # in a bracket

    @property
    def rows(self) -> int:
        return sum(feeder.rows for feeder in self.feeders) or 1


class Section(NamedTuple):
    heading: str
    lines: tuple[Placing | Meeting, ...]


class BracketPart(NamedTuple):
    rounds: tuple[str, ...]
    last_round: tuple[Meeting, ...]


@dataclass(frozen=True)
class News:
    club: str
    title: str
    heading: str
    sections: tuple[Section, ...] = ()
    remarks: tuple[str, ...] = ()
    bracket: tuple[BracketPart, ...] = ()  # a picture shows it in place of the sections
    is_podium: bool = False
    folio: str = ""  # on one picture of several: "2/5"


def as_text(news: News, link: str = "") -> str:
    """For WhatsApp, in which *this* is bold."""
    blocks = [
        [f"{news.title} · {news.club}", f"*{news.heading}*"],
        *(list(_section(section)) for section in news.sections),
        list(news.remarks),
        [link] if link else [],
    ]
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks if block) + "\n"


def _section(section: Section) -> Iterator[str]:
    if section.heading:
        yield f"*{section.heading}*"
    for line in section.lines:
        yield from _meeting(line) if isinstance(line, Meeting) else [_placing(line)]


def _placing(line: Placing) -> str:
    # WhatsApp would number "1." afresh as a list, and so hide a shared place.
    place = pgettext("a place in a tournament", "#%(place)s") % {"place": line.rank}
    mark = "•" if line.rank is None else MEDALS[line.rank] if line.medal else place
    return f"{mark} {line.name}{line.score and f': {line.score}'}{line.note and f' ({line.note})'}"


def _meeting(line: Meeting) -> list[str]:
    """At a table of several, each score has a line with its name."""
    sides, start = line.sides, f"• {line.note and f'{line.note}: '}"
    if len(sides) == 2:
        return [f"{start}{sides[0].name} {score_between(*sides)} {sides[1].name}"]
    if not any(side.score for side in sides):
        return [start + ", ".join(side.name for side in sides)]
    scores = (f"◦ {side.name}{side.score and f': {side.score}'}" for side in sides)
    return [f"• {line.note}", *scores]


def score_between(first: Contestant, second: Contestant) -> str:
    gap = " " * ("\N{MINUS SIGN}" in first.score + second.score)
    return f"{first.score}{gap}\N{EN DASH}{gap}{second.score}"
