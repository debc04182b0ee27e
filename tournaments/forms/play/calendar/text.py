"""A whole calendar as text: reading what was typed or pasted, and writing it back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.forms import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tournaments.formats.calendar import MOST_MATCHES, Appointment
from tournaments.forms.fields import to_instant
from tournaments.forms.play.calendar.lines import Line, read_line
from tournaments.forms.play.calendar.names import Names
from tournaments.forms.play.calendar.sheets import rows_of
from tournaments.selectors.play.calendars import CalendarRound
from tournaments.selectors.setup.entrants import EntrantCard

MOST_FAULTS = 10
TITLE = re.compile(
    r"(?:calendario?|torneo|programma|(?:girone (?:di |d.))?(?:andata|ritorno))\b", re.I
)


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

    def read(self, text: str) -> dict[int, Appointment]:
        """By the number of each one's line."""
        matches, faults, lines = {}, [], text.splitlines()
        for number, row in rows_of(text):
            try:
                if match := self._read_row(row):
                    matches[number] = match
            except ValidationError as error:
                if not TITLE.match(row) or re.search(" - |\t.", row):
                    faults.append(in_line(number, lines[number - 1], error.messages[0]))
            if len(faults) == MOST_FAULTS or len(matches) > MOST_MATCHES:
                break
        if faults:
            raise ValidationError(faults)
        return matches

    def _read_row(self, row: str) -> Appointment | None:
        line = read_line(row, self.names, self.near)
        self.near = line.day or self.near
        if line.round is not None:
            if line.round != self.round:
                self.above = Line()
            self.round, self.numbered = line.round, True
        if not line.sides or "\t" in row:  # a spreadsheet fills only the first of merged cells
            self.above.day = line.day or self.above.day
            self.above.hour = line.hour or self.above.hour
        if not line.sides:
            if not TITLE.match(line.venue):
                self.above.venue = line.venue or ("" if line.day else self.above.venue)
            return None
        day, hour = line.day or self.above.day, line.hour or self.above.hour
        if hour and not day:
            raise ValidationError(_("There is a time but no date. Write a date as 25/3."))
        sides = tuple(card.id for card in line.sides)
        self._count_round(sides, day)
        typed = datetime.combine(day, hour or self.usual_time) if day else None
        starts_at = to_instant(typed, self.zone) if typed else None
        return Appointment(self.round, sides, starts_at, line.venue or self.above.venue)

    def _count_round(self, sides: Sequence[str], day: date | None) -> None:
        """Unless they are numbered, a round ends with its day, or when somebody plays again."""
        over = self.busy.intersection(sides) or (self.busy and day and day != self.last_day)
        if over and not self.numbered:
            self.round, self.busy = self.round + 1, set()
        self.busy.update(sides)
        self.last_day = day or self.last_day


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
            + (f" @ {match.venue}" if match.venue else "")
            for match, sides in one.matches
        ]
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _pairing(sides: list[EntrantCard], names: Names) -> str:
    """By number, where the names would be read as something else."""
    text = " - ".join(card.name for card in sides)
    with suppress(ValidationError):
        rows = [read_line(row, names, date.min.replace(year=2000)) for _n, row in rows_of(text)]
        if rows == [Line(sides=sides)]:
            return text
    return " - ".join(f"#{card.number}" for card in sides)
