"""Finished matches, sorted in one pass into what each entrant did."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tournaments.standings.victory_points import VictoryTable

Exact = int | Fraction  # whole numbers stay ints, which are many times faster
LOSS, DRAW, WIN = 0, 1, 2  # in halves of a win

RANKINGS = ("results", "games-won", "card-points", "victory-points", "scores", "placings")
BY_POINTS = ("card-points", "victory-points")  # those between two sides that need the points
# What takes the place of a ranking while some match lacks the points or games that it adds up.
FALLBACKS = {
    "scores": "placings",
    "card-points": "games-won",
    "games-won": "results",
    "victory-points": "results",
}


class Deal(NamedTuple):
    """One line of a chiamata sheet."""

    scores: tuple[int, ...]  # by side
    made_by: int | None = None  # the caller, if the call was made
    is_fault: bool = False


@dataclass(frozen=True)
class Meeting:
    """One finished match. Its places, games, points and scores are by side."""

    round: int
    sides: tuple[tuple[str, ...], ...]
    outcome: str  # "played", "forfeit" or "bye"
    places: tuple[int | None, ...]  # from 1, shared when level; None for a side that forfeited
    games: tuple[int, ...]
    points: tuple[int, ...] | None  # card points; None when not known
    scores: tuple[int, ...] | None = None  # chiamata totals
    deals: tuple[Deal, ...] = ()  # read only if a tie-break needs them
    totals_alone: bool = False  # who won each game or deal is not known

    @property
    def was_played(self) -> bool:
        """At a table of several, the games that were played count for all, whoever forfeits."""
        if self.outcome != "forfeit":
            return self.outcome == "played"
        return len(self.sides) > 2 and any(
            (*self.games, *(self.points or ()), *(self.scores or ()))
        )


@dataclass(frozen=True)
class TableRules:
    tiebreaks: tuple[str, ...]
    win: float = 2
    draw: float = 1
    bye: float | None = None  # None: the entrant's own average
    ranking: str = "results"  # one of `RANKINGS`
    random_seed: int = 0
    lot_ids: Mapping[str, str] = field(default_factory=dict)  # those in the lot under another id
    # Under "results": the points for games won and lost, in place of `win`, `draw` or nothing.
    score_points: Mapping[tuple[int, ...], float] = field(default_factory=dict)
    sweep: int = 1  # the games that it takes to win a match without losing one
    victory: VictoryTable | None = None  # for "victory-points"
    lowest_wins: bool = False

    @property
    def points_sign(self) -> int:
        """A `Table` keeps points times this, so that the higher figure is always the better."""
        return -1 if self.lowest_wins else 1

    @property
    def score_sign(self) -> int:
        return self.points_sign if self.ranking in ("card-points", "scores") else 1

    @property
    def counts_games(self) -> bool:
        """Whether the score depends on games, so that a walkover needs a score line."""
        return self.ranking == "games-won" or bool(self.ranking == "results" and self.score_points)

    @property
    def walkover(self) -> float | None:
        """The score for a win without play. None: the entrant's own average."""
        if self.ranking == "results":
            return self.score_points.get((self.sweep, 0), self.win)
        if self.victory:
            return self.victory.rest
        return self.sweep if self.ranking == "games-won" else None


@dataclass(slots=True)
class Tally:
    """What one entrant did, before anything is credited."""

    results: list[int] = field(default_factory=lambda: [0, 0, 0])  # by LOSS, DRAW, WIN
    byes: int = 0
    missed: int = 0  # matches that it forfeited
    walkovers: int = 0  # matches that others forfeited
    unplayed: list[int] = field(default_factory=list)  # the results of both those kinds
    played: list[tuple[Meeting, int]] = field(default_factory=list)  # each with its side
    met: list[tuple[Meeting, int]] = field(default_factory=list)  # forfeits too
    rounds: set[int] = field(default_factory=set)
    knows_games: bool = True

    @property
    def no_show(self) -> bool:
        return 0 < self.missed == len(self.met) + self.byes

    @property
    def credited(self) -> bool:
        return bool(self.byes or self.unplayed)


def exact(number: float) -> Exact:
    """The number as it was typed: 0.1 is a tenth."""
    return int(number) if number == int(number) else Fraction(str(number))


def divide(total: Exact, count: int) -> Exact:
    return total // count if total % count == 0 else Fraction(total, count)


def compare(mine: int | None, theirs: int | None) -> int:
    """One place's result against another's. Two sides that both forfeit both lose."""
    if mine is None:
        return LOSS
    if theirs is None or mine < theirs:
        return WIN
    return DRAW if mine == theirs else LOSS


def tally(entrants: Iterable[str], meetings: Iterable[Meeting]) -> dict[str, Tally]:
    """Opponents missing from `entrants` are counted too, as Buchholz needs their scores."""
    tallies = defaultdict(Tally, {entrant: Tally() for entrant in entrants})
    for meeting in meetings:
        if meeting.outcome == "bye":
            for side_entrants in meeting.sides:
                for entrant in side_entrants:
                    tallies[entrant].byes += 1
                    tallies[entrant].rounds.add(meeting.round)
        else:
            _add_match(tallies, meeting)
    return dict(tallies)


def _add_match(tallies: dict[str, Tally], meeting: Meeting) -> None:
    was_played = meeting.was_played
    first = WIN if meeting.places.count(1) == 1 else DRAW
    for side, place in enumerate(meeting.places):
        result = first if place == 1 else LOSS
        seat = (meeting, side)
        for entrant in meeting.sides[side]:
            own = tallies[entrant]
            own.results[result] += 1
            own.rounds.add(meeting.round)
            own.met.append(seat)
            if was_played:
                own.played.append(seat)
                own.knows_games &= not meeting.totals_alone
            elif place is None:
                own.missed += 1
                own.unplayed.append(result)
            else:
                own.walkovers += 1
                own.unplayed.append(result)
