"""Who goes through from one stage to the next, and how that follows a correction."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import inf

from tournaments.standings.ordering import Decision
from tournaments.standings.ranking import Row, rank_across
from tournaments.standings.tally import TableRules

Tables = Mapping[int | None, Sequence[Row]]  # by group


@dataclass(frozen=True)
class Qualifier:
    entrant: str | None  # None while a tie for this place is unsettled
    group: int | None
    position: int


@dataclass(frozen=True)
class Cut:
    qualifiers: list[Qualifier]  # best first
    ties: list[tuple[str, ...]]  # each set of entrants that is level across the line
    across: dict[str, Row] = field(default_factory=dict)  # the runners-up, compared


def make_cut(
    tables: Tables,
    qualify: int,
    extra: int,
    rules: TableRules,
    decisions: Sequence[Decision] = (),
    passed_over: Collection[str] = (),
    incumbents: Sequence[str] = (),
    any_place: bool = False,
) -> Cut:
    """`qualify` from each group, and the `extra` best of those placed next, or in `any_place`.

    `incumbents` are those already through, best first. A place under an unsettled tie stays with
    one of them who is in that tie, or else is empty.
    """
    seniority = {entrant: number for number, entrant in enumerate(incumbents)}

    def in_order(rows: Sequence[Row]) -> list[Row]:
        eligible = (row for row in rows if row.entrant not in passed_over)
        return sorted(eligible, key=lambda row: (row.rank, seniority.get(row.entrant, inf)))

    groups = {group: in_order(rows) for group, rows in tables.items()}
    group_of = {row.entrant: group for group, rows in groups.items() for row in rows}
    pots = defaultdict(list)
    for rows in groups.values():
        for position, row in enumerate(rows[: qualify + bool(extra)], 1):
            pots[position].append(row)
    ties = [_tie_at(rows, qualify) for rows in groups.values()]
    through = {
        position: in_order(rank_across(pot, rules, decisions)) if len(pot) > 1 else pot
        for position, pot in pots.items()
    }
    runners_up = through.get(qualify + 1, [])
    if any_place and extra:
        rest = [row for rows in groups.values() for row in rows[qualify:]]
        runners_up = _in_group_order(in_order(rank_across(rest, rules, decisions)), rest, group_of)
        if not any(ties):
            ties = [_tie_for_extra(runners_up, extra, groups, group_of)]
    elif runners_up and not any(ties):  # else it is not yet known who they are
        ties = [_tie_at(groups[group_of[row.entrant]], qualify + 1) for row in runners_up[:extra]]
        ties = ties if any(ties) else [_tie_at(runners_up, extra)]
    through[qualify + 1] = runners_up[:extra]
    in_doubt = {entrant for tie in ties for entrant in tie}.difference(incumbents)
    place = {row.entrant: n for rows in groups.values() for n, row in enumerate(rows, 1)}
    qualifiers = [
        Qualifier(None if entrant in in_doubt else entrant, group_of[entrant], place[entrant])
        for entrant in (row.entrant for rows in through.values() for row in rows)
    ]
    return Cut(qualifiers, list(filter(None, ties)), {row.entrant: row for row in runners_up})


def _in_group_order(
    across: Sequence[Row], by_group: Sequence[Row], group_of: Mapping[str, int | None]
) -> list[Row]:
    """Nobody passes one who is above them in their own group, as on head-to-head."""
    compared = {row.entrant: row for row in across}
    queues: dict[int | None, deque[Row]] = defaultdict(deque)
    for row in by_group:
        queues[group_of[row.entrant]].append(compared[row.entrant])
    filled = ((queues[group_of[place.entrant]].popleft(), place) for place in across)
    return [
        row if row is place else replace(row, rank=place.rank, tie=None, decided_by=None)
        for row, place in filled
    ]


def _tie_for_extra(
    rest: Sequence[Row], extra: int, groups: Tables, group_of: Mapping[str, int | None]
) -> tuple[str, ...]:
    """A tie within one group is judged by that group's own table."""
    tie = _tie_at(rest, extra)
    if len({group_of[entrant] for entrant in tie}) != 1:
        return tie
    rows = groups[group_of[tie[0]]]
    return _tie_at(rows, [row.entrant for row in rows].index(rest[extra].entrant))


def ties_for_byes(
    tables: Tables, cut: Cut, byes: int, rules: TableRules, decisions: Sequence[Decision]
) -> list[tuple[str, ...]]:
    """Each set of level qualifiers of whom only some would have one of the next stage's byes."""
    rows = {row.entrant: row for own in tables.values() for row in own}
    pots = defaultdict(list)
    for qualifier in cut.qualifiers:
        if qualifier.entrant:
            pots[qualifier.position].append(rows[qualifier.entrant])
    lucky = {qualifier.entrant for qualifier in cut.qualifiers[:byes]}
    others = {qualifier.entrant for qualifier in cut.qualifiers[byes:]}
    at_cut = {entrant for tie in cut.ties for entrant in tie}

    def divided(orders: Iterable[Sequence[Row]]) -> list[tuple[str, ...]]:
        levels = (
            tuple(row.entrant for row in level)
            for order in orders
            for _, level in groupby(order, lambda row: row.rank)
        )
        return [t for t in levels if lucky & set(t) and others & set(t) and at_cut.isdisjoint(t)]

    # Groups are compared only once it is known who holds each place in them.
    return divided(tables.values()) or divided(
        rank_across(pot, rules, decisions) for pot in pots.values() if len(pot) > 1
    )


def reseat(
    seats: Sequence[Qualifier], qualifiers: Sequence[Qualifier], *, by_place: bool
) -> list[Qualifier]:
    """The next stage's seeds after a correction, with as few changed as can be.

    In a bracket a seed stands for a place, such as "second in group 3". Elsewhere it belongs to
    its entrant for as long as they qualify.
    """

    def key(qualifier: Qualifier) -> object:
        place = (qualifier.group, qualifier.position)
        return place if by_place else qualifier.entrant or place

    waiting = {key(qualifier): qualifier for qualifier in qualifiers}
    kept = [waiting.pop(key(seat), None) for seat in seats]
    newcomers = iter(waiting.values())
    # A knockout sends nobody from a match that both sides forfeit. That seat stays as it is.
    return [one or next(newcomers, seat) for one, seat in zip(kept, seats, strict=True)]


def merge_groups(tables: Tables, rules: TableRules, decisions: Sequence[Decision]) -> list[Row]:
    """One order for a whole stage: the group winners, then the seconds, and so on."""
    if len(tables) == 1:
        return [row for rows in tables.values() for row in rows]
    pots = defaultdict(list)
    for rows in tables.values():
        for row in rows:
            pots[row.rank].append(row)
    merged: list[Row] = []
    for _, pot in sorted(pots.items()):
        own, above = {row.entrant: row for row in pot}, len(merged)
        merged += [
            replace(own[row.entrant], rank=above + row.rank, decided_by=row.decided_by, tie=row.tie)
            for row in rank_across(pot, rules, decisions)
        ]
    return merged


def _tie_at(rows: Sequence[Row], places: int) -> tuple[str, ...]:
    if not 0 < places < len(rows) or rows[places - 1].rank != rows[places].rank:
        return ()
    return tuple(row.entrant for row in rows if row.rank == rows[places].rank)
