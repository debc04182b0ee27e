"""Each person's rating and record, from the matches that they sat at."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from openskill.models import BradleyTerryFull

NEWCOMER_MEAN = 1500.0
NEWCOMER_DEVIATION = 150.0
# The cards count for as much as the whole spread of skill: twice openskill's usual share.
LUCK = 150.0
DRIFT = 5.0  # for each match, so that a rating can always follow someone who improves
WON, DRAWN, LOST = range(3)


@dataclass(frozen=True)
class Side:
    players: Sequence[str]
    place: int
    cappotti_made: int = 0
    cappotti_suffered: int = 0


@dataclass(frozen=True)
class Bout:
    """A match that was played to its end."""

    tournament: str
    sides: Sequence[Side]
    game: str = ""


def _no_matches() -> list[int]:
    return [0, 0, 0]


@dataclass
class Career:
    """A record counts matches won, drawn and lost. At a larger table only first place wins."""

    mean: float = NEWCOMER_MEAN
    deviation: float = NEWCOMER_DEVIATION
    record: list[int] = field(default_factory=_no_matches)
    cappotti_made: int = 0
    cappotti_suffered: int = 0
    history: list[tuple[str, float, float]] = field(default_factory=list)
    partners: dict[str, list[int]] = field(default_factory=dict)
    opponents: dict[str, list[int]] = field(default_factory=dict)


def careers(bouts: Iterable[Bout]) -> dict[str, Career]:
    """`bouts` come in playing order, a tournament at a time, and are all of one game."""
    # Plackett-Luce, openskill's usual model, pays 2nd and 4th alike in places 1, 2, 2, 4, 5.
    # The default gamma damps what a match teaches, and would leave a regular unsure for years.
    model = BradleyTerryFull(beta=LUCK, tau=DRIFT, gamma=lambda *_: 1.0)
    found: dict[str, Career] = defaultdict(Career)
    for bout in bouts:
        teams = [[found[player] for player in side.players] for side in bout.sides]
        rated = model.rate(
            [[model.rating(one.mean, one.deviation) for one in team] for team in teams],
            ranks=[side.place for side in bout.sides],
        )
        for team, ratings in zip(teams, rated, strict=True):
            for career, rating in zip(team, ratings, strict=True):
                career.mean, career.deviation = rating.mu, rating.sigma
                if career.history and career.history[-1][0] == bout.tournament:
                    career.history.pop()
                career.history.append((bout.tournament, rating.mu, rating.sigma))
        _count(bout, found)
    return dict(found)


def _count(bout: Bout, found: dict[str, Career]) -> None:
    for side in bout.sides:
        others = [other for other in bout.sides if other is not side]
        outcome = _outcome(side.place, min(other.place for other in others))
        for player in side.players:
            career = found[player]
            career.record[outcome] += 1
            career.cappotti_made += side.cappotti_made
            career.cappotti_suffered += side.cappotti_suffered
            for other in others:
                against = _outcome(side.place, other.place)
                for opponent in other.players:
                    career.opponents.setdefault(opponent, _no_matches())[against] += 1
        for player, partner in permutations(side.players, 2):
            found[player].partners.setdefault(partner, _no_matches())[outcome] += 1


def _outcome(own_place: int, other_place: int) -> int:
    return DRAWN if own_place == other_place else WON if own_place < other_place else LOST
