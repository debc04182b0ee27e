"""A stage's rows, in the form that the pure code of `formats` takes."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from tournaments.formats.forward_pass import Fixture, Vacancy
from tournaments.formats.matches import FromMatch, FromSeed, Source
from tournaments.models import Match, Slot, Stage
from tournaments.standings.tally import Deal, Meeting


@dataclass(frozen=True, slots=True)
class StoredMatch:
    fixture: Fixture
    round: int
    group: int | None
    games_won: list[int]
    points: list[int] | None
    scores: list[int] | None
    published: bool


def stored_matches(stage: Stage) -> list[StoredMatch]:
    matches = stage.matches.all()
    # Plain tuples: this runs after every result, and models would cost several times as much.
    slots = defaultdict(list)
    for match_id, side, seed, feeder, place, entrant, is_bye in Slot.objects.filter(
        match__in=matches
    ).values_list("match", "side", "seed", "source_match", "source_place", "entrant", "is_bye"):
        occupant = entrant or (Vacancy.BYE if is_bye else Vacancy.UNKNOWN)
        slots[match_id].append((_source(seed, feeder, place), side, occupant))
    stored = []
    for pk, bracket, result, outcome, places, *figures in matches.values_list(
        *("pk", "bracket", "result", "outcome", "places"),
        *("round__number", "group", "games_won", "points", "scores", "round__published"),
    ):
        sources, sides, occupants = zip(*slots[pk], strict=True)
        fixture = Fixture(
            pk, sources, sides, occupants, bracket, result is not None, outcome, tuple(places)
        )
        stored.append(StoredMatch(fixture, *figures))
    return stored


def meetings(
    matches: list[StoredMatch], deals: Mapping[str, tuple[Deal, ...]], totals_alone: Container[str]
) -> Iterator[Meeting]:
    """The matches that are over, for the standings."""
    for match in matches:
        fixture = match.fixture
        if fixture.outcome == Match.Outcome.BYE:
            (side,) = filter(None, fixture.lineup)
            yield Meeting(match.round, (tuple(side),), "bye", (1,), (0,), None)
        elif fixture.outcome in (Match.Outcome.PLAYED, Match.Outcome.FORFEIT):
            yield Meeting(
                round=match.round,
                sides=tuple(map(tuple, fixture.lineup)),
                outcome=fixture.outcome,
                places=fixture.places,
                games=tuple(match.games_won),
                points=tuple(match.points) if match.points else None,
                scores=tuple(match.scores) if match.scores else None,
                deals=deals.get(fixture.key, ()),
                totals_alone=fixture.key in totals_alone,
            )


def _source(seed: int | None, feeder: str | None, place: int | None) -> Source:
    if feeder and place:
        return FromMatch(feeder, place)
    return FromSeed(seed) if seed else None
