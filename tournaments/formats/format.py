"""What a format declares. Code outside its module asks for one of these traits, never its name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from scoring.variants import VARIANTS
from tournaments.formats.draws import DrawRequest, DrawResult
from tournaments.formats.schemes import Scheme

TWO_SIDED = tuple(name for name, variant in VARIANTS.items() if variant.sides == 2)


class Latecomer(Enum):
    """What becomes of someone who enters after the draw."""

    IS_REFUSED = auto()
    TAKES_A_BYE = auto()
    JOINS_A_GROUP = auto()
    JOINS_NEXT_ROUND = auto()


@dataclass(frozen=True, kw_only=True)
class Format:
    name: str
    variants: tuple[str, ...]
    options: tuple[str, ...]  # any other is accepted, and dropped
    # Each version of its draw, oldest first. A stored draw is replayed with the one that made it,
    # so a change to what comes out is a new entry here.
    algorithms: tuple[Callable[[DrawRequest, Random], DrawResult], ...]
    tiebreaks: tuple[str, ...] = ()  # unless the stage has its own
    # For each shape that a match can have, the side of each slot. One slot is a round sat out.
    # A format without matches has none.
    lineups: tuple[tuple[int, ...], ...] = ((0, 1),)
    latecomer: Latecomer = Latecomer.IS_REFUSED

    knocks_out: bool = False  # it is a bracket, where every match needs a winner
    allows_reentry: bool = False  # a first-round loser can take the place of a bye
    all_play_all: bool = False  # within each group
    typed_in: bool = False  # the organiser writes its matches, and each change makes them anew
    stands_alone: bool = False  # no stage can come before it or after it
    round_by_round: bool = False  # each draw makes one round, rather than all of them
    pairs_by_score: bool = False  # a round is drawn from the standings, and a bye is a win
    avoids_rematches: bool = False  # from round to round, so that one is worth a warning
    sets_tables: bool = False  # its draw numbers the tables, and needs no result or further lot
    rotates: bool = False  # people fill whole tables, and those left over sit out in turn
    changes_partners: bool = False  # people enter alone for a game of teams

    # These are given the number of entrants, and how many of them make one match.
    usual_rounds: Callable[[int, int], int] | None = None  # by entrants and table size, or else one
    most_rounds: Callable[[int, int], int | None] = lambda entrants, size: None
    schemes: Callable[[int, int], Iterable[Scheme]] = lambda entrants, size: ()  # for the planner

    @property
    def two_sided(self) -> bool:
        return all(max(lineup) <= 1 for lineup in self.lineups)

    def table_size(self, variant: str) -> int:
        """How many entrants make one match."""
        return VARIANTS[variant].players if self.rotates else 2
