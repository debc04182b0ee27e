"""One line of a calendar: its round, day, time, sides and venue, in whatever order they come."""

import re
from dataclasses import dataclass, field
from datetime import date, time
from itertools import pairwise
from typing import NamedTuple

from django.forms import ValidationError
from django.utils.translation import gettext as _

from tournaments.forms.play.calendar import dates
from tournaments.forms.play.calendar.names import Names
from tournaments.selectors.setup.entrants import EntrantCard

# Cells are parted by tabs. A name or a venue can run across any other separator.
SEPARATOR = re.compile(
    r"(?: ?(?:[-–—,:()\t]|(?<= )(?:vs\.?|v\.?|contro|x)(?= )) ?)+", re.IGNORECASE
)
VERSUS = re.compile(r" ?(?:[-–—]|vs?\.?|contro|x) ?", re.IGNORECASE)
VENUE = re.compile(r"@|\b(?:presso|c/o) ", re.IGNORECASE)
LIST_MARK = re.compile(r"^(?:[0-9]+[.)] |[-–•*]+ ?|(?:partita|incontro|match) [0-9]+\b)", re.I)
# "Riposa: Torre", "Torre riposa" and "Torre - riposo" say who has no match.
REST = re.compile(
    r"\(?\b(?:riposa(?:no)?[: \t]|riposo:|rests?:|bye:) ?[^,\t()-]+\)?(?=[,\t]|$)"
    r"|(?:^|(?<=\t))[^\t,–—-]+(?: riposa| rests|(?: ?[-–—] ?|\t)(?:ripos[ao]|bye))(?=\t|$)",
    re.IGNORECASE,
)
MOST_PIECES, MOST_PIECES_IN_A_NAME = 16, 6
TAKEN = "\0"  # stands where a round, a day or a time was


@dataclass
class Line:
    round: int | None = None
    day: date | None = None
    hour: time | None = None
    sides: list[EntrantCard] = field(default_factory=list)
    venue: str = ""


class Piece(NamedTuple):
    start: int
    end: int
    meant: list[EntrantCard]


def read_line(text: str, names: Names, near: date) -> Line:
    """One with no sides is a heading for the lines below it."""
    text, *venue = VENUE.split(LIST_MARK.sub("", text), maxsplit=1)
    line = Line(venue="".join(venue).strip())
    text = _take_round_and_date(text, line, names, near)
    text = REST.sub("", text)
    pieces = _pieces(text, names)
    sides = _sides(text, pieces)
    others = [piece for piece in pieces if piece not in sides]
    if sides and others and others[0].start < sides[0].start and line.round is None:
        first = text[others[0].start : others[0].end]
        if re.fullmatch("[0-9]{1,4}[aªº°^]?", first):  # a column of rounds
            line.round, others = int(re.sub(r"\D", "", first)), others[1:]
    says_when = line.round is not None or line.day or line.hour
    is_heading = not others or (says_when and len(others) == 1 and not others[0].meant)
    if not sides and not is_heading:
        raise ValidationError(_why_no_match(text, pieces))
    line.sides = [_only(text, piece) for piece in sides]
    if others:
        line.venue = _venue(text, others, sides, line)
    return line


def _take_round_and_date(text: str, line: Line, names: Names, near: date) -> str:
    """A day in words must open a piece, so that "Bar 25 Aprile" stays a venue."""
    if found := dates.ROUND.search(text):
        line.round, text = dates.round_number(found), _without(found)
    found = dates.DAY_IN_FIGURES.search(text) or next(
        (
            one
            for one in dates.DAY_IN_WORDS.finditer(text)
            if re.search(rf"(?:^|[-–—,:(\t{TAKEN}]) ?$", text[: one.start()]) or one["weekday"]
            if not names.find(one[0])
        ),
        None,
    )
    if found:
        line.day, text = dates.day(found, near), _without(found)
    if found := dates.TIME.search(text):
        line.hour, text = dates.time_of_day(found), _without(found)
    return text.replace(TAKEN, "\t")


def _without(found: re.Match[str]) -> str:
    return found.string[: found.start()] + TAKEN + found.string[found.end() :]


def _pieces(text: str, names: Names) -> list[Piece]:
    """What stands between separators, joined wherever several pieces make one name."""
    edges = [0, *(edge for found in SEPARATOR.finditer(text) for edge in found.span()), len(text)]
    spans = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if text[a:b].strip()]
    if len(spans) > MOST_PIECES:
        raise ValidationError(_("It is too long for a match."))
    pieces = []
    while spans:
        start = spans[0][0]
        for size in range(min(len(spans), MOST_PIECES_IN_A_NAME), 0, -1):
            end = spans[size - 1][1]
            if meant := "\t" not in text[start:end] and names.find(text[start:end].strip()):
                break
        pieces.append(Piece(start, end, meant or []))
        spans = spans[size:]
    return pieces


def _sides(text: str, pieces: list[Piece]) -> list[Piece]:
    """Two neighbours that name entrants. A venue or a round may also look like one."""
    neighbours = list(pairwise(pieces))
    facing = [(a, b) for a, b in neighbours if VERSUS.fullmatch(text[a.end : b.start])]
    # If a misspelt name faces another, a venue that is called like a team must not stand in for it.
    pairs = [pair for pair in facing or neighbours if pair[0].meant and pair[1].meant]
    if len(pairs) > 1 and text[pairs[0][0].start : pairs[0][0].end].isdigit():
        pairs = pairs[1:]
    if len(pairs) > 1:
        raise ValidationError(_("More than two entrants are named. Put @ before a venue."))
    return list(pairs[0]) if pairs else []


def _why_no_match(text: str, pieces: list[Piece]) -> str:
    if unknown := next((piece for piece in pieces if not piece.meant), None):
        message = _("No entrant is called “%(name)s”. Write a match as “name - name”.")
        return message % {"name": text[unknown.start : unknown.end].strip()}
    return _("Write a match as “name - name”.")


def _only(text: str, piece: Piece) -> EntrantCard:
    if len(piece.meant) > 1:
        message = _("“%(name)s” could be %(one)s or %(other)s. Write more of it, or its number.")
        one, other = (f"{card.name} (#{card.number})" for card in piece.meant[:2])
        facts = {"name": text[piece.start : piece.end].strip(), "one": one, "other": other}
        raise ValidationError(message % facts)
    return piece.meant[0]


def _venue(text: str, others: list[Piece], sides: list[Piece], line: Line) -> str:
    """What is left over, if it stands together and is not just figures, such as a score."""
    start, end = others[0].start, others[-1].end
    venue = re.sub(" ?\t[\t ]*", ", ", text[start:end].strip())
    around = sides and start < sides[0].start < end
    if around or line.venue or not re.search(r"[^\W\d]", venue):
        message = _("“%(text)s” is not understood. Leave it out, or put @ before a venue.")
        raise ValidationError(message % {"text": text[start : others[0].end].strip()})
    return venue + ")" * (venue.count("(") > venue.count(")"))
