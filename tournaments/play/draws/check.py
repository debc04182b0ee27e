"""The public check of a draw: run it again, and compare who meets whom."""

import hashlib
from dataclasses import dataclass
from itertools import zip_longest

from tournaments.formats.draws import DrawRequest, DrawResult
from tournaments.formats.matches import FromSeed
from tournaments.formats.registry import draw
from tournaments.models import Draw, Stage


@dataclass(frozen=True)
class DrawnMatch:
    round: int
    group: int | None
    sides: list[list[str]]  # entrants' ids; a side with none is a bye, or is fed by a match


@dataclass(frozen=True)
class Replay:
    random_seed: int
    matches: list[DrawnMatch]
    same: bool  # as what came out when the draw was made
    order: str  # as in `seeding`: whether a lot or the organiser put the entrants in order


def replay(stored: Draw) -> Replay:
    request = DrawRequest.from_json(stored.request)
    result = draw(request)
    order = stored.result.get("seed_order") or _recovered_seed_order(stored.stage, request)
    same = fingerprint(result) == stored.result["fingerprint"] and all(
        then in (now, None)
        for then, now in zip_longest(order, seed_order(request, result), fillvalue=-1)
    )
    return Replay(request.random_seed, _drawn_matches(result), same, _order(stored.stage, request))


def _order(stage: Stage, request: DrawRequest) -> str:
    follows_the_list = stage.number == request.round == 1 and stage.takes("seeding")
    return request.seeding if follows_the_list else "random"


def fingerprint(result: DrawResult) -> str:
    """Which seed numbers meet, and the group of each."""
    places = [[getattr(source, "number", 0) for source in plan.sources] for plan in result.matches]
    return hashlib.sha256(repr(places + [c.group for c in result.field]).encode()).hexdigest()


def seed_order(request: DrawRequest, result: DrawResult) -> list[int]:
    """Each seed's position in the request. Positions, unlike ids, survive an import."""
    position = {candidate.entrant: index for index, candidate in enumerate(request.field)}
    return [position[candidate.entrant] for candidate in result.field]


def _recovered_seed_order(stage: Stage, request: DrawRequest) -> list[int | None]:
    """For a draw of release 0.1, which did not store it. None where it cannot be known."""
    size = len(request.field)
    if request.round > 1 or (stage.number > 1 and not stage.is_bracket):
        return list(range(size))  # such a draw kept the order that it was given
    if stage.number == 1:
        position = {candidate.entrant: index for index, candidate in enumerate(request.field)}
        seeds = stage.seeds.values_list("entrant", flat=True)[:size]
        return [position.get(entrant, -1) for entrant in seeds]
    # A correction can change who holds a seed, but not the place in a group that it stands for.
    # Only a best runner-up's seed can pass to another group.
    qualify = stage.tournament.stages.get(number=stage.number - 1).qualify or 0
    places = {(c.from_group, c.from_position): index for index, c in enumerate(request.field)}
    return [
        places.get((group, place), -1) if (place or 0) <= qualify else None
        for group, place in stage.seeds.values_list("from_group", "from_position")
    ]


def _drawn_matches(result: DrawResult) -> list[DrawnMatch]:
    """The matches in which the draw itself places someone."""
    entrants = {candidate.seed: candidate.entrant for candidate in result.field}
    matches = []
    for plan in sorted(result.matches, key=lambda plan: plan.round):
        sides: list[list[str]] = [[] for _ in range(max(plan.sides) + 1)]
        for source, side in zip(plan.sources, plan.sides, strict=True):
            if isinstance(source, FromSeed):
                sides[side].append(entrants[source.number])
        if any(sides):
            matches.append(DrawnMatch(plan.round, plan.group, sides))
    return matches
