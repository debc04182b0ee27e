"""Rows that are not like the others in their list, and so may be no entrants."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto

from tournaments.files.header_rows import LONGEST_TITLE
from tournaments.files.headings import plain
from tournaments.files.lists import NUMBERING
from tournaments.files.names import is_notice, is_odd, is_plain_name
from tournaments.files.records import Record

# How the name of an event or a place begins. Some of these are also surnames.
OCCASION = re.compile(
    r"(?:bar|circolo|trofeo|memorial|serata|campionato|sagra|osteria|pro loco)\b"
    r"|(?:gara|coppa|festa) (?:di|d|del|della|dei)\b"
)
TRAILING_NUMBER = re.compile(r"(\S+ .*[^\W\d]) \d+")


class Stray(Enum):
    NOTICE = auto()  # a title or a footer, beyond doubt
    DOUBTFUL = auto()


def find_strays(records: Sequence[Record], *, headed: bool) -> dict[int, Stray]:
    """By their index. What most rows have in common is never held against one."""

    def few(test: Callable[[str], object]) -> set[int]:
        found = {i for i, record in enumerate(records) if any(map(test, record.players))}
        return found if len(found) < len(records) else set()

    notices, set_apart = few(is_notice), _set_apart(records)
    doubtful = notices | _ending_in_figures(records) | _unlike_the_body(records, set_apart)
    doubtful |= {i for i, record in enumerate(records) if any(map(is_odd, record.players))}
    if not headed:
        doubtful |= few(lambda name: OCCASION.match(plain(name))) & {0, *set_apart}
        doubtful |= {0} if _has_short_first_row(records) else set()
    empty = {i for i, record in enumerate(records) if not record.people and record.alone}
    certain = (notices & set_apart) | {i for i in empty if not records[i].team_name}
    return dict.fromkeys(doubtful, Stray.DOUBTFUL) | dict.fromkeys(certain, Stray.NOTICE)


def _set_apart(records: Sequence[Record]) -> set[int]:
    """The few rows at either end that an empty line divides from the rest."""
    count = len(records)
    gaps = [i for i in range(1, count) if records[i].row > _last_row(records[i - 1]) + 1]
    if not 0 < len(gaps) <= 2:
        return set()
    blocks = [range(*ends) for ends in zip([0, *gaps], [*gaps, count], strict=True)]
    body = max(blocks, key=lambda block: (len(block), block is blocks[1]))
    ends = [one for one in (blocks[0], blocks[-1]) if one is not body and len(one) <= LONGEST_TITLE]
    return {index for block in ends for index in block if not _is_listed(records[index])}


def _last_row(record: Record) -> int:
    return record.people[-1].row if record.people else record.row


def _is_listed(record: Record) -> bool:
    first = record.source.filled[0]
    return " / " in first or len(record.source.filled) > 1 or bool(NUMBERING.match(first))


def _unlike_the_body(records: Sequence[Record], set_apart: set[int]) -> set[int]:
    body = [record for index, record in enumerate(records) if index not in set_apart]
    names = [name for record in body for name in record.players]
    all_listed, all_plain = all(map(_is_listed, body)), all(map(is_plain_name, names))
    most_words = max((len(name.split()) for name in names), default=0)

    def differs(name: str) -> bool:
        return (all_plain and not is_plain_name(name)) or len(name.split()) > max(most_words, 2)

    return {i for i in set_apart if all_listed or any(map(differs, records[i].players))}


def _ending_in_figures(records: Sequence[Record]) -> set[int]:
    """ "Aldo Neri 289" may hold a score. Numbers that tell namesakes apart are part of the name."""
    stems = [
        (index, found[1])
        for index, record in enumerate(records)
        for name in record.players
        if (found := TRAILING_NUMBER.fullmatch(name[:200]))
    ]
    uses = Counter(name for record in records for name in record.players)
    uses.update(stem for _index, stem in stems)
    return set() if any(uses[stem] > 1 for _index, stem in stems) else {i for i, _stem in stems}


def _has_short_first_row(records: Sequence[Record]) -> bool:
    """Such as "Titolare; Riserva" above full names."""
    others = [name for record in records[1:] for name in record.players]
    is_short = all(" " not in name for name in records[0].players)
    in_line = NUMBERING.match(records[0].source.filled[0]) or "/" in records[0].source.filled[0]
    return is_short and not in_line and len(others) >= 4 and all(" " in name for name in others)
