"""Entries that came by WhatsApp, in the words that `setup.announcing` offers, as they are copied.

Only what follows a label, or is plainly a whole team, is a name. The rest of a chat is left out.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tournaments.names.certainty import has_first_name
from tournaments.names.matching import fold
from tournaments.names.printable import printable
from tournaments.reading.grids import Row
from tournaments.reading.lines import read_line
from tournaments.reading.pieces import has_words, phone_in

# "[12/01, 18:02] Ada:" when messages are copied, and "12/01/27, 18:02 - Ada:" in an exported chat.
HEAD = re.compile(
    r"(?:\[\d[\d/.,: apm-]{7,26}\]|\d\d?[/.]\d\d?[/.]\d{2,4},? \d\d?[:.]\d\d(?: [ap]m)? -)"
    r" (?P<sender>[^:]{1,60}):",
    re.IGNORECASE,
)
TITLE = re.compile(r"(?:iscrizione a|entry for) «[^»]{0,200}»", re.IGNORECASE)
LABEL = re.compile(r"\b(?:nome e cognome|full name) ?(\d?) ?:", re.IGNORECASE)
BLANK = " .…_-?"


@dataclass
class Message:
    row: int
    phone: str
    names: dict[str, str] = field(default_factory=dict)  # by the number on the label


class Chat(NamedTuple):
    entries: list[Row]  # each has its names in one cell, and a phone number in the next
    skipped: list[Row]


def is_chat(text: str) -> bool:
    seats = LABEL.findall(text)
    return bool(seats and TITLE.search(text)) or any(
        (label := LABEL.match(line)) and label[1] == "2" for line in text.splitlines()
    )


def read_chat(lines: Sequence[str], team_size: int) -> Chat:
    chat, seen = Chat([], []), set()
    for found in list(_messages(lines, team_size)):
        if isinstance(found, Row):
            chat.skipped.append(found)
            continue
        names = [name for name in found.names.values() if name]
        text, key = " / ".join(names), frozenset(map(fold, names))
        if not names or key in seen:  # it was sent blank, or twice
            chat.skipped.append(Row(found.row, (text or lines[found.row - 1].strip(),)))
            continue
        seen.add(key)
        line = read_line(text, team_size)
        lacks_a_partner = len(line.people) == 1 < team_size and not line.alone
        chat.entries.append(Row(found.row, (text + " / ?" * lacks_a_partner, found.phone)))
    return chat


def _messages(lines: Sequence[str], size: int) -> Iterator[Message | Row]:
    """A message is given when it begins, and filled in afterwards. Any other line is a `Row`."""
    message: Message | None = None
    phone = ""
    for number, line in enumerate(map(printable, lines), 1):
        if head := HEAD.match(line):
            message, phone, line = None, phone_in(head["sender"]), line[head.end() :]
        elif message and TITLE.search(line):  # copied by itself, so its sender is not known
            phone = ""
        if title := TITLE.search(line):
            yield (message := Message(number, phone))
            line = line[title.end() :]
        other, *labelled = LABEL.split(line)
        for seat, name in zip(labelled[::2], labelled[1::2], strict=True):
            if not message or seat in message.names:
                yield (message := Message(number, phone))
            message.names[seat] = name.strip(BLANK) and name.strip(" _…")
        if labelled or not (other := other.strip()):
            continue
        last = next(reversed(message.names), None) if message else None
        if message and last is not None and not message.names[last] and _is_team(other, 1):
            message.names[last] = other  # written under its label
        elif message and (typed := phone_in(other)) and not _is_team(other, size):
            message.phone = typed
        elif _is_team(other, size) and not (message and size == 1):  # which could be a signature
            yield Message(number, "" if message else phone, {"": other})
        elif has_words(other):
            yield Row(number, (other,))


def _is_team(text: str, size: int) -> bool:
    people = read_line(text, size).people
    return len(people) == size and all(
        not one.leftover and (" / " in text or (" " in one.name and has_first_name(one.name)))
        for one in people
    )
