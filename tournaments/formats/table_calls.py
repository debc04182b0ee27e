"""Which open matches can be played now, and at which table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, count


@dataclass(frozen=True, slots=True)
class OpenMatch:
    """A match whose entrants are all known. It keeps its `table` if it can."""

    key: str
    entrants: frozenset[str]
    begun: bool = False
    table: int | None = None
    seated: bool = False  # False for a reopened match, which has left its table
    fixed_tables: tuple[int, ...] = ()  # it must be played at one of these


def call_tables(
    matches: Sequence[OpenMatch], limit: int | None = None, reserved: Collection[int] = ()
) -> dict[str, int]:
    """The table of each match whose turn has come. Nobody is called to two at once.

    `matches` come in playing order; one that has begun goes before the rest. A `reserved` table,
    which is someone's fixed one, is lent to others only when there is no other.
    """
    due = _due(matches)
    holders: dict[int, str] = {}
    for match in sorted(due, key=lambda match: not match.seated):
        if match.table is not None:
            holders.setdefault(match.table, match.key)
    seated = set(holders.values())
    queue = [match for match in due if match.key not in seated]
    for match in queue:
        if table := next((table for table in match.fixed_tables if table not in holders), None):
            holders[table] = match.key
    ordinary = (n for n in (range(1, limit + 1) if limit else count(1)) if n not in reserved)
    lent = sorted(table for table in reserved if limit and table <= limit)
    free = (table for table in chain(ordinary, lent) if table not in holders)
    anywhere = (match.key for match in queue if not match.fixed_tables)
    return {key: table for table, key in holders.items()} | dict(zip(anywhere, free, strict=False))


def _due(matches: Sequence[OpenMatch]) -> list[OpenMatch]:
    due = []
    engaged: set[str] = set()
    for match in sorted(matches, key=lambda match: not match.begun):
        if engaged.isdisjoint(match.entrants):
            due.append(match)
        engaged |= match.entrants
    return due
