"""Which open matches can be played now, and at which table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True, slots=True)
class OpenMatch:
    """A match whose entrants are all known. It keeps its `table` if it can."""

    key: str
    entrants: frozenset[str]
    begun: bool = False
    table: int | None = None
    seated: bool = False  # at that table now; a reopened match only used to be


def call_tables(matches: Sequence[OpenMatch]) -> dict[str, int]:
    """The table of each match whose turn has come. Nobody is called to two at once.

    `matches` come in playing order; one that has begun goes before the rest.
    """
    due = _due(matches)
    holders: dict[int, str] = {}
    for match in sorted(due, key=lambda match: not match.seated):
        if match.table is not None:
            holders.setdefault(match.table, match.key)
    tables = {key: table for table, key in holders.items()}
    free = (table for table in count(1) if table not in holders)
    for match in due:
        if match.key not in tables:
            tables[match.key] = next(free)
    return tables


def _due(matches: Sequence[OpenMatch]) -> list[OpenMatch]:
    due = []
    engaged: set[str] = set()
    for match in sorted(matches, key=lambda match: not match.begun):
        if engaged.isdisjoint(match.entrants):
            due.append(match)
        engaged |= match.entrants
    return due
