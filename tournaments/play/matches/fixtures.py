"""Matches as the pure code of `formats` and `standings` takes them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from tournaments.formats.forward_pass import Fixture, Vacancy
from tournaments.formats.matches import FromMatch, FromSeed, Source
from tournaments.models import Match, Slot, Stage
from tournaments.standings.tally import Meeting


@dataclass(frozen=True)
class StoredMatch:
    fixture: Fixture
    stage_id: str
    round: int
    group: int | None
    games_won: list[int]
    points: list[int] | None
    scores: list[int] | None
    published: bool
    time_called: bool | None

    @cached_property
    def meeting(self) -> Meeting | None:
        """For the standings, once it is over."""
        fixture = self.fixture
        if fixture.outcome == Match.Outcome.BYE:
            (side,) = filter(None, fixture.lineup)
            return Meeting(self.round, (tuple(side),), "bye", (1,), (0,), None)
        if fixture.outcome not in (Match.Outcome.PLAYED, Match.Outcome.FORFEIT):
            return None
        return Meeting(
            round=self.round,
            sides=tuple(map(tuple, fixture.lineup)),
            outcome=fixture.outcome,
            places=fixture.places,
            games=tuple(self.games_won),
            points=tuple(self.points) if self.points else None,
            scores=tuple(self.scores) if self.scores else None,
        )


def stored_matches(stage: Stage) -> list[StoredMatch]:
    return matches_where(stage=stage)


def matches_where(**lookup: object) -> list[StoredMatch]:
    # Plain tuples: this runs after every result, and models would cost several times as much.
    matches = Match.objects.filter(**lookup).values_list(
        *("pk", "bracket", "result", "outcome", "places", "stage", "round__number", "group"),
        *("games_won", "points", "scores", "round__published", "result__time_called"),
    )
    if not matches:
        return []
    seats = Slot.objects.filter(**{f"match__{name}": value for name, value in lookup.items()})
    slots = defaultdict(list)
    for match_id, side, seed, feeder, place, entrant, is_bye in seats.values_list(
        "match", "side", "seed", "source_match", "source_place", "entrant", "is_bye"
    ):
        occupant = entrant or (Vacancy.BYE if is_bye else Vacancy.UNKNOWN)
        slots[match_id].append((_source(seed, feeder, place), side, occupant))
    stored = []
    for pk, bracket, result, outcome, places, *figures in matches:
        if not slots[pk]:  # its draw was taken back between the two queries
            continue
        sources, sides, occupants = zip(*slots[pk], strict=True)
        fixture = Fixture(
            pk, sources, sides, occupants, bracket, result is not None, outcome, tuple(places)
        )
        stored.append(StoredMatch(fixture, *figures))
    return stored


def _source(seed: int | None, feeder: str | None, place: int | None) -> Source:
    if feeder and place:
        return FromMatch(feeder, place)
    return FromSeed(seed) if seed else None
