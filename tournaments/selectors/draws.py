"""What a draw is made from, and running a stored one again."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, replace

from tournaments.formats.draws import (
    Candidate,
    DrawRequest,
    DrawResult,
    draw,
    seatings_from_json,
)
from tournaments.formats.matches import FromSeed
from tournaments.formats.rotation import Seating
from tournaments.models import Draw, Slot, Stage
from tournaments.selectors.players import fold
from tournaments.selectors.ranking import Ranking
from tournaments.selectors.stages import active_seeds, last_round, planned_rounds, table_size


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


def draw_request(stage: Stage) -> DrawRequest:
    """For the stage's first draw, or for its next round."""
    number = last_round(stage) + 1
    field = _first_field(stage) if number == 1 else _round_field(stage, number)
    by_lot = stage.number == 1 and stage.seeding == Stage.Seeding.RANDOM
    previous = stage.draws.last()
    return DrawRequest(
        format=stage.format,
        # Steps only ever count up, so a draw that is taken back is not simply made again.
        random_seed=(stage.random_seed + 1_000_003 * stage.tournament.step) % 10**9,
        field=field,
        seeded=stage.heads if by_lot else len(field),
        round=number,
        rounds=planned_rounds(stage, len(field)),
        groups=min(stage.groups, len(field) // 2),
        home_and_away=stage.home_and_away,
        third_place=stage.third_place,
        consolation=stage.consolation,
        second_final=stage.second_final,
        table_size=table_size(stage),
        tables_of_six=stage.tables_of_six and table_size(stage) == 5,
        past=past_seatings(stage),
        planned=seatings_from_json(previous.result["planned"]) if previous else (),
    )


def past_seatings(stage: Stage) -> tuple[Seating, ...]:
    """Who sat with whom in each round, by seed number. For formats drawn round by round."""
    rounds: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    slots = Slot.objects.filter(match__stage=stage).order_by("match__number", "position")
    for number, match_id, seed in slots.values_list("match__round__number", "match", "seed"):
        rounds[number][match_id].append(seed or 0)
    return tuple(
        Seating(
            tables=tuple(tuple(seeds) for seeds in matches.values() if len(seeds) > 1),
            resting=tuple(seeds[0] for seeds in matches.values() if len(seeds) == 1),
        )
        for _, matches in sorted(rounds.items())
    )


def replay(stored: Draw) -> Replay:
    request = DrawRequest.from_json(stored.request)
    result = draw(request)
    same = fingerprint(result) == stored.result["fingerprint"]
    return Replay(request.random_seed, drawn_matches(result), same)


def drawn_matches(result: DrawResult) -> list[DrawnMatch]:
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


def fingerprint(result: DrawResult) -> str:
    """By seed number, so that it still holds where the entrants' ids have been renewed."""
    places = [[getattr(source, "number", 0) for source in plan.sources] for plan in result.matches]
    return hashlib.sha256(repr(places + [c.group for c in result.field]).encode()).hexdigest()


def _first_field(stage: Stage) -> tuple[Candidate, ...]:
    tournament = stage.tournament
    if stage.number > 1:
        cut = Ranking(tournament.stages.get(number=stage.number - 1)).cut
        return tuple(
            Candidate(
                q.entrant, club=str(q.group or ""), from_group=q.group, from_position=q.position
            )
            for q in (cut.qualifiers if cut else ())
            if q.entrant
        )
    entrants = tournament.entrants.filter(withdrawn=False).values_list("pk", "affiliation")
    clubs = {"": ""}  # numbered, since stored draws hold no names
    return tuple(
        Candidate(pk, club=clubs.setdefault(fold(club), str(len(clubs)))) for pk, club in entrants
    )


def _round_field(stage: Stage, number: int) -> tuple[Candidate, ...]:
    present = {
        seed.entrant_id: Candidate(seed.entrant_id, seed.number)
        for seed in active_seeds(stage)
        if seed.entrant_id and number not in seed.missed_rounds
    }
    if stage.is_rotation:
        return tuple(present.values())
    rows = [row for row in Ranking(stage).tables[None] if row.entrant in present]
    return tuple(replace(present[row.entrant], score=row.score) for row in rows)
