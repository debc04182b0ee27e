"""The verdict on one game."""

from dataclasses import dataclass, field
from typing import Any

from scoring.problems import Problem


@dataclass(frozen=True)
class Game:
    """A game with problems says nothing else. Chiamata has scores in place of winner and points."""

    problems: tuple[Problem, ...] = ()
    record: dict[str, Any] = field(default_factory=dict)  # in its canonical form
    winner: int | None = None  # a side
    points: tuple[int, ...] | None = None  # by side
    scores: tuple[int, ...] | None = None  # by seat
    partner: int | None = None
    trick_winners: tuple[int, ...] | None = None  # seats
    awarded: bool = False
    patta: bool = False
    cappotto: bool = False

    @property
    def ok(self) -> bool:
        return not self.problems
