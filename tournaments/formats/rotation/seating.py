"""One round's tables, and whose turn it is to sit out."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice


@dataclass(frozen=True)
class Seating:
    """One round. In baraonda a table's places are sides 0, 1, 0, 1: partners sit opposite."""

    tables: tuple[tuple[int, ...], ...]
    resting: tuple[int, ...]

    @classmethod
    def from_line(cls, players: Sequence[int], sizes: Sequence[int]) -> "Seating":
        """Fill the tables in order. Whoever is left sits out."""
        line = iter(players)
        tables = tuple(tuple(islice(line, size)) for size in sizes)
        return cls(tables, tuple(line))

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(chain(*self.tables, self.resting))

    def renamed(self, names: Mapping[int, int]) -> "Seating":
        tables = tuple(tuple(names[player] for player in table) for table in self.tables)
        return Seating(tables, tuple(sorted(names[player] for player in self.resting)))


def table_sizes(players: int, size: int, *, sixes: bool = False) -> list[int]:
    """As many tables as can be filled. With `sixes`, tables of five take in those left over."""
    tables, left_over = divmod(players, size)
    larger = min(tables, left_over) if sixes and size == 5 else 0
    return [size + 1] * larger + [size] * (tables - larger)


def share_rests(
    field: Sequence[int], seats: int, rounds: int, past: Sequence[Seating], rng: random.Random
) -> list[list[int]]:
    """Who sits out each remaining round: everyone once before anyone twice."""
    turns = _Turns()
    for seating in past:
        turns.admit(seating.players)
        turns.record(seating.resting)
    rests = []
    for _ in range(rounds):
        turns.admit(field)
        resting = sorted(rng.sample(field, len(field)), key=turns.place)[: len(field) - seats]
        turns.record(resting)
        rests.append(resting)
    return rests


class _Turns:
    """The queue for sitting out. Whoever arrives late, or comes back, joins the end of it."""

    def __init__(self) -> None:
        self.rests: Counter[int] = Counter()
        self.present: set[int] = set()
        self.just_arrived: set[int] = set()
        self.just_rested: set[int] = set()
        self.late: set[int] = set()

    def admit(self, players: Sequence[int]) -> None:
        stayed = self.present.intersection(players)
        self.present = set(players)
        self.just_arrived = self.present - stayed if stayed else set()
        self.late |= self.just_arrived
        # Nobody owes rests for the rounds that they missed.
        fewest = min((self.rests[player] for player in stayed), default=0)
        for player in self.just_arrived:
            self.rests[player] = max(self.rests[player], fewest)

    def record(self, resting: Sequence[int]) -> None:
        self.rests.update(resting)
        self.just_rested = set(resting)
        self.late -= self.just_rested

    def place(self, player: int) -> tuple[bool, bool, int, bool]:
        return (
            player in self.just_arrived,
            player in self.just_rested,
            self.rests[player],
            player in self.late,
        )
