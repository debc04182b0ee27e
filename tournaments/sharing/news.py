"""A piece of news for a chat, already in the reader's language, as a text or a picture."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from django.utils.translation import ngettext, pgettext

from tournaments.names.printable import printable

MOST_LINES = 32
MOST_MATCHES = 128  # in a text, where everyone looks for their own
FEWEST_IN_A_SECTION = 3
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

    @property
    def has_matches(self) -> bool:
        return any(isinstance(line, Meeting) for one in self.sections for line in one.lines)

    def shortened(self, most: int) -> Self:
        """Each section keeps its first lines, and a remark counts the rest."""
        total = sum(len(section.lines) for section in self.sections)
        if total <= most:
            return self
        each = max(most // len(self.sections), FEWEST_IN_A_SECTION)
        kept = tuple(Section(name, lines[:each]) for name, lines in self.sections[: most // each])
        more = total - sum(len(section.lines) for section in kept)
        remark = ngettext("… and %(count)d more", "… and %(count)d more", more) % {"count": more}
        return replace(self, sections=kept, remarks=(remark, *self.remarks))


def as_picture(news: News) -> bytes:
    # Here, since Pillow takes 7 MB and most evenings never need it.
    from tournaments.sharing.pictures import draw_news

    return draw_news(news)


def as_text(news: News, link: str = "") -> str:
    """For WhatsApp, in which *this* is bold."""
    news = news.shortened(MOST_MATCHES if news.has_matches else MOST_LINES)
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
        yield _meeting(line) if isinstance(line, Meeting) else _placing(line)


def _placing(line: Placing) -> str:
    # WhatsApp would number "1." afresh as a list, and so hide a shared place.
    place = pgettext("a place in a tournament", "#%(place)s") % {"place": line.rank}
    mark = "•" if line.rank is None else MEDALS[line.rank] if line.medal else place
    return f"{mark} {line.name}{line.score and f': {line.score}'}{line.note and f' ({line.note})'}"


def _meeting(line: Meeting) -> str:
    return f"• {line.note and f'{line.note}: '}{sides_in_words(line.sides)}"


def sides_in_words(sides: tuple[Contestant, ...]) -> str:
    if len(sides) == 2:
        return f"{sides[0].name} {score_between(*sides)} {sides[1].name}"
    return ", ".join(f"{side.name} {side.score}".strip() for side in sides)


def score_between(first: Contestant, second: Contestant) -> str:
    return f"{first.score}\N{EN DASH}{second.score}"
