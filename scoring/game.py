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
    name: str = field(default="briscola", compare=False)  # of the declared game, if it is one
    marks: tuple[int, ...] | None = None  # by side: a whole game's final score
    # For a deal of a longer game, by side: what it brings towards the target, and in a match the
    # score of that game after it.
    towards: tuple[int, ...] | None = None
    running: tuple[int, ...] | None = field(default=None, compare=False)
    ends_game: bool = field(default=False, compare=False)
    game_winner: int | None = field(default=None, compare=False)  # of that game, once it ends
    multiplier: int = 1  # chiamata: the record's own and all of the house's, together
    fault: int | None = None  # chiamata: the seat that pays for it
    passed: bool = False  # chiamata: nobody bid
    dealt_again: bool = False  # chiamata: it does not use up a deal
    doubles_next: bool = False
    totals: tuple[int, ...] | None = None  # by side, if the entry is a table's final totals
    games_won: tuple[int, ...] | None = None  # by side, if the entry is a score line such as 3-1
    # Its place in a match, from 1. A score line has that of the last game that it stands for.
    number: int = field(default=0, compare=False)
    caller_points: int | None = field(default=None, compare=False)  # chiamata, if they were counted

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def made_by(self) -> int | None:
        """In chiamata, the caller's seat if the call was made."""
        caller: int | None = self.record.get("caller")
        return caller if caller is not None and self.scores and self.scores[caller] > 0 else None
