"""One line of a calendar: its round, day, time, sides and venue, in whatever order they come."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, time
from itertools import pairwise, takewhile
from typing import NamedTuple

from django.forms import ValidationError
from django.utils.translation import gettext as _

from tournaments.names.matching import fold, words_of
from tournaments.names.vocabulary import REMARKS, VENUES
from tournaments.play.entrant_cards import EntrantCard
from tournaments.reading import dates
from tournaments.reading.pieces import Kind, Piece, has_words, joined, split

# Cells are parted by tabs. A name or a venue can run across any other separator.
SEPARATOR = re.compile(
    r"(?: ?(?:[-–—,:;|()\t]|(?<!\w)\.|(?<= )(?:vs\.?|v\.?|contro|x)(?= )) ?)+", re.IGNORECASE
)
VERSUS = re.compile(r" ?(?:[-–—]|vs?\.?|contro|x) ?", re.IGNORECASE)
LIST_MARK = re.compile(r"^(?:[0-9]+[.)] |[-–•*]+ ?|(?:partita|incontro|match) [0-9]+\b)", re.I)
# "Riposa: Torre", "Torre riposa" and "Torre - riposo" say who has no match.
REST = re.compile(
    r"\(?\b(?:riposa(?:no)?[: \t]|riposo:|rests?:|bye:) ?[^,\t()-]+\)?(?=[,\t]|$)"
    r"|(?:^|(?<=\t))[^\t,–—-]+(?: riposa| rests|(?: ?[-–—] ?|\t)(?:ripos[ao]|bye))(?=\t|$)",
    re.IGNORECASE,
)
MOST_PARTS, MOST_PARTS_IN_A_NAME = 16, 6
LEGS = ("andata", "ritorno")
STREETS = {"via", "viale", "piazza", "piazzale", "corso", "largo", "vicolo"}

NUMBER = re.compile(
    r"(?:#|(?:n|nr|no|coppia|squadra|pair|team)[.°]? ?)?([0-9]{1,4})", re.IGNORECASE
)
JOINING_WORDS = Counter(["e", "ed", "and"])


@dataclass
class Line:
    round: int | None = None
    leg: str = ""  # "andata" or "ritorno", if it says
    day: date | None = None
    hour: time | None = None
    sides: list[EntrantCard] = field(default_factory=list)
    venue: str = ""


class Part(NamedTuple):
    start: int
    end: int
    meant: list[EntrantCard]


class Names:
    def __init__(self, cards: Collection[EntrantCard]) -> None:
        self.by_number = {card.number: card for card in cards}
        self.by_name: dict[str, list[EntrantCard]] = defaultdict(list)
        self.by_word: dict[str, list[tuple[EntrantCard, Counter[str]]]] = defaultdict(list)
        for card in cards:
            self.by_name[fold(card.name)].append(card)
            words = _words(card.player_names) | _words(card.team_name) | _words(card.affiliation)
            for word in words:
                self.by_word[word].append((card, words))

    def find(self, text: str) -> list[EntrantCard]:
        """Those with exactly that name or else that number, or else with all its words."""
        if not text.startswith("#") and (exact := self.by_name.get(fold(text))):
            return exact
        if number := NUMBER.fullmatch(text):
            return [card] if (card := self.by_number.get(int(number[1]))) else []
        words = _words(text) - JOINING_WORDS
        if not any(len(word) > 1 and not word.isdigit() for word in words):
            return []
        fewest = min((self.by_word.get(word, []) for word in words), key=len)
        return [card for card, own in fewest if words <= own]


def read_line(text: str, names: Names, near: date) -> Line:
    """One with no sides is a heading for the lines below it."""
    line = Line()
    text = REST.sub("", LIST_MARK.sub("", _take_when_and_where(split(text), line, names, near)))
    parts = _parts(text, names)
    sides = _sides(text, parts)
    others = [part for part in parts if part not in sides]
    if sides and others and others[0].start < sides[0].start and line.round is None:
        first = text[others[0].start : others[0].end]
        if re.fullmatch("[0-9]{1,4}[aªº°^]?", first):  # a column of rounds
            line.round, others = int(re.sub(r"\D", "", first)), others[1:]
    says_when = line.round is not None or line.leg or line.day or line.hour
    is_heading = not others or (says_when and len(others) == 1 and not others[0].meant)
    if not sides and not is_heading:
        raise ValidationError(_why_no_match(text, parts))
    line.sides = [_only(text, part) for part in sides]
    if others:
        line.venue = _venue(text, others, sides, line)
    return line


def _take_when_and_where(pieces: list[Piece], line: Line, names: Names, near: date) -> str:
    """Returns the rest of the line, with a tab where each of them stood."""
    rest: list[Piece] = []
    venue: list[Piece] = []
    kept = rest
    for piece in pieces:
        if piece.kind == Kind.ROUND and not names.find(piece.text):
            line.round = dates.round_number(piece.text) or line.round
            line.leg = next((leg for leg in LEGS if leg in piece.text.lower()), line.leg)
        elif piece.kind == Kind.DAY and not line.day and _is_a_date(piece, kept, names):
            line.day = dates.day(piece.text, near)
        elif piece.kind == Kind.TIME and not line.hour:
            line.hour = dates.time_of_day(piece.text)
        elif piece.kind == Kind.VENUE and kept is rest:
            kept = venue
            continue
        elif piece.kind in (Kind.TIME, Kind.STRUCK) or (
            piece.kind == Kind.DAY and _is_a_date(piece, kept, names)
        ):
            raise _not_understood(piece.text)
        elif kept is venue or not (piece.kind == Kind.DECORATION or "\u20e3" in piece.text):
            kept.append(piece._replace(text=" vs ") if piece.text == "🆚" else piece)
            continue
        kept.append(Piece(Kind.SEPARATOR, "\t", ""))
    if len(venue) == 1 and venue[0].kind == Kind.QUOTED:
        line.venue = venue[0].text[1:-1]
    else:
        line.venue = re.sub(r"[ ,;-]*\(?\t[\t ,;)-]*", ", ", joined(venue) + "\t").strip(" ,")
    return re.sub(" +", " ", joined(rest))


def _is_a_date(day: Piece, before: list[Piece], names: Names) -> bool:
    """Not that of "Bar 25 Aprile", or of a team called so. Where it may be either, it is asked."""
    run = takewhile(lambda piece: piece.kind == Kind.WORD, reversed(before))
    words = [word for piece in run for word in words_of(piece.text)]
    has_weekday_or_year = not day.text[0].isdigit() or re.search(r"\d{4}|\d\W\d+\W\d", day.text)
    if has_weekday_or_year or not words or words[0] in ("il", "del", "on"):
        return not names.find(day.text)
    if not has_words(day.text.lstrip("0123456789°º")):
        if STREETS.isdisjoint(words):
            return True
    elif words[0] in VENUES | STREETS or names.find(" ".join([*words[::-1], day.text])):
        return False
    message = _(
        "“%(text)s” may be a date or part of a name. Put a comma before a date, "
        "or the venue in quotation marks after @."
    )
    raise ValidationError(message % {"text": day.text})


def _not_understood(text: str) -> ValidationError:
    message = _("“%(text)s” is not understood. Leave it out, or put @ before a venue.")
    return ValidationError(message % {"text": text})


def _parts(text: str, names: Names) -> list[Part]:
    """What stands between separators, joined wherever several parts make one name."""
    edges = [0, *(edge for found in SEPARATOR.finditer(text) for edge in found.span()), len(text)]
    spans = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if text[a:b].strip()]
    if len(spans) > MOST_PARTS:
        raise ValidationError(_("It is too long for a match."))
    parts = []
    while spans:
        start = spans[0][0]
        for size in range(min(len(spans), MOST_PARTS_IN_A_NAME), 0, -1):
            end = spans[size - 1][1]
            if meant := "\t" not in text[start:end] and names.find(text[start:end].strip()):
                break
        parts.append(Part(start, end, meant or []))
        spans = spans[size:]
    return parts


def _sides(text: str, parts: list[Part]) -> list[Part]:
    """Two neighbours that name entrants. A venue or a round may also look like one."""
    neighbours = list(pairwise(parts))
    facing = [(a, b) for a, b in neighbours if VERSUS.fullmatch(text[a.end : b.start])]
    # If a misspelt name faces another, a venue that is called like a team must not stand in for it.
    pairs = [pair for pair in facing or neighbours if pair[0].meant and pair[1].meant]
    if len(pairs) > 1 and text[pairs[0][0].start : pairs[0][0].end].isdigit():
        pairs = pairs[1:]
    if len(pairs) > 1:
        raise ValidationError(_("More than two entrants are named. Put @ before a venue."))
    return list(pairs[0]) if pairs else []


def _why_no_match(text: str, parts: list[Part]) -> str:
    if unknown := next((part for part in parts if not part.meant), None):
        message = _("No entrant is called “%(name)s”. Write a match as “name - name”.")
        return message % {"name": text[unknown.start : unknown.end].strip()}
    return _("Write a match as “name - name”.")


def _only(text: str, part: Part) -> EntrantCard:
    if len(part.meant) > 1:
        message = _("“%(name)s” could be %(one)s or %(other)s. Write more of it, or its number.")
        one, other = (f"{card.name} (#{card.number})" for card in part.meant[:2])
        facts = {"name": text[part.start : part.end].strip(), "one": one, "other": other}
        raise ValidationError(message % facts)
    return part.meant[0]


def _venue(text: str, others: list[Part], sides: list[Part], line: Line) -> str:
    """What is left over, if it stands together and is not just figures, such as a score."""
    start, end = others[0].start, others[-1].end
    venue = re.sub(" ?\t[\t ]*", ", ", text[start:end].strip())
    around = sides and start < sides[0].start < end
    is_remark = set(words_of(venue)) - {"da", "di", "a"} <= REMARKS  # such as "rinviata"
    if around or line.venue or is_remark or not re.search(r"[^\W\d]", venue):
        raise _not_understood(text[start : others[0].end].strip())
    return venue + ")" * (venue.count("(") > venue.count(")"))


def _words(text: str) -> Counter[str]:
    """The same for "San Rocco" and "S. Rocco"."""
    return Counter(re.sub(r"\bsan(?:t[ao]?)?\b", "s", fold(text)).split())
