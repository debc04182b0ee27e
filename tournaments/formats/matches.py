"""What a draw produces: matches whose slots say where their entrants come from."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias


class Bracket(StrEnum):
    MAIN = "main"
    THIRD_PLACE = "third-place"
    CONSOLATION = "consolation"
    UPPER = "upper"
    LOWER = "lower"
    FINAL = "final"
    SECOND_FINAL = "second-final"


@dataclass(frozen=True, slots=True)
class FromSeed:
    number: int


@dataclass(frozen=True, slots=True)
class FromMatch:
    key: str
    place: int


# None is a bye: nobody will come.
Source: TypeAlias = FromSeed | FromMatch | None


def winner_of(key: str) -> FromMatch:
    return FromMatch(key, 1)


def loser_of(key: str) -> FromMatch:
    return FromMatch(key, 2)


@dataclass(frozen=True, slots=True)
class PlannedMatch:
    key: str
    round: int
    sources: tuple[Source, ...]
    sides: tuple[int, ...] = (0, 1)
    group: int | None = None
    bracket: Bracket | None = None
    rounds_to_final: int | None = None
    table: int | None = None  # with none, it is called to a free one
