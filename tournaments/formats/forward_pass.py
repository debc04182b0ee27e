"""The forward pass: who fills each slot of a stage, given its seeds and its results.

It is the only way in which one match affects another, for a first result and a correction alike.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import TypeAlias

from tournaments.formats.matches import Bracket, FromMatch, FromSeed, PlannedMatch, Source


class Vacancy(Enum):
    BYE = "bye"
    UNKNOWN = "unknown"


Occupant: TypeAlias = str | Vacancy


@dataclass(frozen=True, slots=True)
class Fixture:
    """A match as the pass sees it. `outcome` and `places` are empty until it is over."""

    key: str
    sources: tuple[Source, ...]
    sides: tuple[int, ...]
    occupants: tuple[Occupant, ...]
    bracket: str = ""
    has_sheet: bool = False
    outcome: str = ""
    places: tuple[int | None, ...] = ()

    @property
    def lineup(self) -> list[list[str]]:
        """For each side, the entrants known to be on it."""
        lineup: list[list[str]] = [[] for _ in range(max(self.sides) + 1)]
        for side, occupant in zip(self.sides, self.occupants, strict=True):
            if isinstance(occupant, str):
                lineup[side].append(occupant)
        return lineup

    def finisher(self, place: int) -> Occupant:
        if not self.outcome:
            return Vacancy.UNKNOWN
        # A side that forfeits to an opponent has lost. When both forfeit, both are out.
        if 1 not in self.places:
            return Vacancy.BYE
        winner = self.places.index(1)
        return self.occupants[winner if place == 1 else 1 - winner]


@dataclass(frozen=True, slots=True)
class Change:
    before: Fixture
    after: Fixture
    walkover: tuple[int, ...] = ()  # the sides that now forfeit because they have withdrawn

    @property
    def reseated(self) -> bool:
        return self.before.occupants != self.after.occupants

    @property
    def voided(self) -> bool:
        return self.reseated and self.before.has_sheet


def forward_pass(
    fixtures: Sequence[Fixture], seeds: Mapping[int, str | None], withdrawn: Container[str] = ()
) -> list[Change]:
    """Everything that must change, earlier matches first."""
    stored = {fixture.key: fixture for fixture in fixtures}
    settled: dict[str, Fixture] = {}
    changes: list[Change] = []

    def occupant(source: Source) -> Occupant:
        if source is None:
            return Vacancy.BYE
        if isinstance(source, FromSeed):
            return seeds[source.number] or Vacancy.UNKNOWN
        return settle(source.key).finisher(source.place)

    def occupants(fixture: Fixture) -> tuple[Occupant, ...]:
        final = fixture.sources[0]
        if (
            fixture.bracket == Bracket.SECOND_FINAL
            and isinstance(final, FromMatch)
            and _ends_double_knockout(settle(final.key))
        ):
            return (Vacancy.BYE, Vacancy.BYE)
        return tuple(map(occupant, fixture.sources))

    def settle(key: str) -> Fixture:
        if key not in settled:
            before = stored[key]
            seated = _seat(before, occupants(before))
            settled[key], walkover = _decide(seated, withdrawn)
            if settled[key] != before:
                changes.append(Change(before, settled[key], walkover))
        return settled[key]

    for key in stored:
        settle(key)
    return changes


def as_drawn(
    planned: Sequence[PlannedMatch],
    seeds: Mapping[int, str | None],
    earlier: Sequence[Fixture] = (),
) -> dict[str, Fixture]:
    """New matches by key, with their seeds seated and their byes gone through.

    `earlier` are the stored matches that feed them.
    """
    empty = {
        plan.key: Fixture(
            plan.key,
            plan.sources,
            plan.sides,
            (Vacancy.UNKNOWN,) * len(plan.sources),
            plan.bracket or "",
        )
        for plan in planned
    }
    changes = forward_pass([*earlier, *empty.values()], seeds)
    return empty | {one.after.key: one.after for one in changes if one.after.key in empty}


def _ends_double_knockout(final: Fixture) -> bool:
    """It does, unless the side from the upper bracket has just lost for the first time."""
    return bool(final.outcome) and not (all(final.lineup) and final.places[1] == 1)


def _seat(fixture: Fixture, occupants: tuple[Occupant, ...]) -> Fixture:
    if occupants == fixture.occupants:
        return fixture
    return replace(fixture, occupants=occupants, has_sheet=False, outcome="", places=())


def _decide(fixture: Fixture, withdrawn: Container[str]) -> tuple[Fixture, tuple[int, ...]]:
    """End a match that needs no play, and name the sides that give a walkover."""
    if fixture.outcome or Vacancy.UNKNOWN in fixture.occupants:
        return fixture, ()
    lineup = fixture.lineup
    present = sum(bool(side) for side in lineup)
    if present == 0:
        return replace(fixture, outcome="not-needed"), ()
    if present == 1:
        places = tuple(1 if side else None for side in lineup)
        return replace(fixture, outcome="bye", places=places), ()
    gone = tuple(n for n, side in enumerate(lineup) if any(e in withdrawn for e in side))
    if gone:
        places = tuple(None if n in gone else 1 for n in range(len(lineup)))
        return replace(fixture, has_sheet=True, outcome="forfeit", places=places), gone
    return fixture, ()
