"""A whole calendar as text: reading what was typed or pasted, and writing it back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from itertools import pairwise
from zoneinfo import ZoneInfo

from django.forms import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tournaments.calendars.lines import Line, Names, read_line
from tournaments.calendars.selectors import CalendarRound
from tournaments.formats.calendar import MOST_MATCHES, Appointment
from tournaments.play.entrant_cards import EntrantCard
from tournaments.reading.dates import ROUND_WORD
from tournaments.reading.grids import read_rows
from tournaments.reading.headings import plain
from tournaments.reading.pieces import Kind, split
from tournaments.web.forms import to_instant
from tournaments.web.refusals import Refusal

MOST_FAULTS = 10
# Not inside a venue, which follows an @.
TO_BE_ARRANGED = re.compile(
    r"^([^@]*?)(?:, *)?\(?\b(?:(?:date )?to be arranged|(?:data )?da (?:definire|destinarsi))\b\)?",
    re.IGNORECASE,
)
TITLE = re.compile(r"\W*(?:calendario?|campionato|torneo|trofeo|programma)\b", re.IGNORECASE)

# A heading is of the first kind that has one of its words.
HEADINGS = {
    "unused": "punti|points|vinte|won|risultato|result|score|vincitore|winner|riposa|riposo|note",
    "round": ROUND_WORD,
    "when": "data|giorno|ora|orario|quando|date|day|time|when",
    "venue": "luogo|sede|bar|campo|locale|dove|presso|venue|place|where",
    "away": "ospite|ospiti|trasferta|fuori|away|visitors|avversario|avversaria|avversari|opponent",
    "side": "squadra|squadre|coppia|coppie|casa|lato|rione|contrada|giocatore|team|pair|side|home"
    "|player",
    "match": "partita|partite|incontro|incontri|match",
    "other": "n|nr|numero|number|tavolo|table|girone|group|fase|stage|games|vs",
}


@dataclass
class Reader:
    """Reads line after line. A heading's round, day, time and venue hold for those below it."""

    names: Names
    zone: ZoneInfo
    near: date  # of the last day read, for one that has no year
    usual_time: time
    above: Line = field(default_factory=Line)
    round: int = 1
    numbered: bool = False  # whether the text numbers its own rounds
    busy: set[str] = field(default_factory=set)
    last_day: date | None = None
    is_return_leg: bool = False
    put_off_round: tuple[int, bool] | None = None  # whose heading says "to be arranged"

    def read(self, text: str) -> dict[int, Appointment]:
        """By the number of each one's line."""
        matches, returns, faults, lines = {}, [], [], text.splitlines()
        for number, row in rows_of(text):
            try:
                if match := self._read_row(row):
                    matches[number] = match
                    returns += [number] if self.is_return_leg and self.numbered else []
            except ValidationError as error:
                if not TITLE.match(row) or re.search(" - |\t.", row):
                    faults.append(in_line(number, lines[number - 1], error.messages[0]))
            if len(faults) == MOST_FAULTS or len(matches) > MOST_MATCHES:
                break
        if faults:
            raise ValidationError(faults)
        return _numbered_on(matches, returns)

    def _read_row(self, row: str) -> Appointment | None:
        row, put_off = TO_BE_ARRANGED.subn(r"\1", row)
        line = read_line(row, self.names, self.near)
        self.near = line.day or self.near
        is_return_leg = line.leg == "ritorno" if line.leg else self.is_return_leg
        if line.round not in (None, self.round) or is_return_leg != self.is_return_leg:
            self.above, self.is_return_leg = Line(), is_return_leg
        if line.round is not None:
            self.round, self.numbered = line.round, True
        if not line.sides or "\t" in row:  # a spreadsheet fills only the first of merged cells
            self.above.day = line.day or self.above.day
            self.above.hour = line.hour or self.above.hour
        if not line.sides:
            self.put_off_round = (self.round, self.is_return_leg) if put_off else None
            if not TITLE.match(line.venue):
                self.above.venue = line.venue or ("" if line.day else self.above.venue)
            return None
        day, hour = line.day or self.above.day, line.hour or self.above.hour
        is_put_off = bool(put_off) or (
            self.put_off_round == (self.round, self.is_return_leg) and not line.day
        )
        if hour and not day and not is_put_off:
            raise ValidationError(_("There is a time but no date. Write a date as 25/3."))
        sides = tuple(card.id for card in line.sides)
        self._count_round(sides, day)
        typed = datetime.combine(day, hour or self.usual_time) if day and not is_put_off else None
        starts_at = to_instant(typed, self.zone) if typed else None
        return Appointment(self.round, sides, starts_at, line.venue or self.above.venue, is_put_off)

    def _count_round(self, sides: Sequence[str], day: date | None) -> None:
        """Unless they are numbered, a round ends with its day, or when somebody plays again."""
        over = self.busy.intersection(sides) or (self.busy and day and day != self.last_day)
        if over and not self.numbered:
            self.round, self.busy = self.round + 1, set()
        self.busy.update(sides)
        self.last_day = day or self.last_day


def _numbered_on(matches: dict[int, Appointment], returns: list[int]) -> dict[int, Appointment]:
    """A return leg that counts from 1 again follows the last round of the first."""
    last = max((matches[line].round for line in matches.keys() - returns), default=0)
    if all(matches[line].round > last for line in returns):
        return matches
    return matches | {
        line: replace(matches[line], round=matches[line].round + last) for line in returns
    }


def running_backwards(matches: Iterable[Appointment]) -> set[tuple[int, datetime]]:
    """The rounds that are over before an earlier one begins, each with its last date."""
    dated = sorted((match.round, match.starts_at) for match in matches if match.starts_at)
    first, last = dict(reversed(dated)), dict(dated)
    return {(later, last[later]) for one, later in pairwise(last) if last[later] < first[one]}


def in_line(number: int, text: str, message: str) -> str:
    """The line is quoted too, since a text box shows no numbers."""
    facts = {"number": number, "text": Truncator(" ".join(text.split())).chars(40)}
    return _("Line %(number)d (%(text)s): %(message)s") % {**facts, "message": message}


def write(rounds: Sequence[CalendarRound], names: Names, zone: ZoneInfo) -> str:
    """Text that reads back as the same calendar."""

    def when(moment: datetime | None) -> str:
        return f", {moment.astimezone(zone):%d/%m/%Y %H:%M}" if moment else ""

    paragraphs = []
    for one in rounds:
        moments = {match.starts_at for match, _sides in one.matches}
        shared = moments.pop() if len(moments) == 1 else None
        lines = [_("Matchday %(number)d") % {"number": one.number} + when(shared)]
        lines += [
            _pairing(sides, names)
            + when(None if shared else match.starts_at)
            + (f", {_('Date to be arranged').lower()}" if match.to_be_arranged else "")
            + _venue(match.venue, names)
            for match, sides in one.matches
        ]
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _pairing(sides: list[EntrantCard], names: Names) -> str:
    """By number, where the names would be read as something else."""
    text = " - ".join(card.name for card in sides)
    is_safe = _reads_as(text, Line(sides=sides), names)
    return text if is_safe else " - ".join(f"#{card.number}" for card in sides)


def _venue(venue: str, names: Names) -> str:
    if not venue:
        return ""
    return f" @ {venue}" if _reads_as(f"@ {venue}", Line(venue=venue), names) else f" @ «{venue}»"


def _reads_as(text: str, line: Line, names: Names) -> bool:
    with suppress(ValidationError, Refusal):
        return [read_line(row, names, date(2000, 1, 1)) for _n, row in rows_of(text)] == [line]
    return False


def rows_of(text: str) -> Iterator[tuple[int, str]]:
    """Each line that holds anything, with its number, and with tabs between its cells."""
    kinds: list[str] = []
    rows = read_rows(text, lambda cells: len(_kinds(cells)))
    header = next((row.number for row in rows if _kinds(row.cells)), 0)
    for row in rows:
        if found := _kinds(row.cells):
            kinds = found
        elif row.number < header and len(row.filled) == 1 and _is_title(row.filled[0]):
            continue
        elif kinds and len(row.cells) > 1:
            yield row.number, _in_order(row.cells, kinds)
        else:
            yield row.number, "\t".join(row.cells)


def _is_title(text: str) -> bool:
    says_when = any(piece.kind in (Kind.ROUND, Kind.DAY) for piece in split(text))
    return not (says_when or " - " in text)


def _kinds(cells: Sequence[str]) -> list[str]:
    """Each column's kind, if these are headings."""
    kinds = [_kind(cell) for cell in cells]
    named, filled = sum(map(bool, kinds)), sum(map(bool, map(str.strip, cells)))
    # "Coppia 1" and "Bar" can also be a side and a venue, but a match never has a bare "Data".
    bare = {kind for kind, cell in zip(kinds, cells, strict=True) if not re.search(r"\d", cell)}
    tells = bare & {"round", "when", "match"} or (named == filled and "side" in bare)
    if filled < 2 or 2 * named < filled or not tells:
        return []
    # The sides are under their own headings, or else in one column, or else under any others.
    holder = next((kind for kind in ("side", "match") if kind in kinds), "")
    return ["side" if kind == holder else "unused" if kind == "match" else kind for kind in kinds]


def _kind(cell: str) -> str:
    words = plain(cell).split()
    if len(words) > 3 or re.search(r"\d\d|\d[/:.]\d", cell):
        return ""
    return next((kind for kind, own in HEADINGS.items() if set(words) & set(own.split("|"))), "")


def _in_order(cells: Sequence[str], kinds: Sequence[str]) -> str:
    def under(kind: str) -> list[str]:
        return [cell for cell, own in zip(cells, kinds, strict=False) if own == kind and cell]

    rounds = [re.sub(r"^(\w+|\d+[ªº°^.])(?:[.,]0)?$", r"\1 round", cell) for cell in under("round")]
    when = [re.sub(r"^(\d\d?)$", r"h \1", cell) for cell in under("when")]
    venue = f"@{', '.join(under('venue'))}" if under("venue") else ""
    return "\t".join([*rounds, *when, *under("side"), *under("away"), venue])
