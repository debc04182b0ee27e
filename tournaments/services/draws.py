"""Between the database and the pure draws: what goes in, and storing what comes out."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Max

from tournaments.formats.knockout import knockout
from tournaments.formats.plan import FromMatch, FromSeed, PlannedMatch, Source
from tournaments.formats.round_robin import round_robin
from tournaments.models import Match, Round, Seed, Slot, Stage


@dataclass(frozen=True)
class Draw:
    stage: Stage
    seeds: list[Seed]
    matches: list[PlannedMatch]


def make_draw(stage: Stage) -> Draw:
    """Work out a stage's draw from its stored random seed. This writes nothing."""
    entrants = list(stage.tournament.entrants.filter(withdrawn=False).values_list("pk", flat=True))
    if stage.seeding == Stage.Seeding.RANDOM:
        random.Random(stage.random_seed).shuffle(entrants)
    seeds = [Seed(stage=stage, number=n, entrant_id=pk) for n, pk in enumerate(entrants, 1)]
    if stage.format == Stage.Format.KNOCKOUT:
        return Draw(stage, seeds, knockout(len(seeds), third_place=stage.third_place))
    return Draw(stage, seeds, round_robin([seed.number for seed in seeds]))


def store_draw(draw: Draw) -> None:
    Seed.objects.bulk_create(draw.seeds)
    store_matches(draw.stage, draw.matches)


def store_matches(stage: Stage, planned: Sequence[PlannedMatch]) -> None:
    rounds = {round_.number: round_ for round_ in stage.drawn_rounds.all()}
    new_rounds = [
        Round(stage=stage, number=number) for number in {p.round for p in planned} - set(rounds)
    ]
    rounds |= {round_.number: round_ for round_ in Round.objects.bulk_create(new_rounds)}
    last_number = stage.matches.aggregate(last=Max("number", default=0))["last"]
    matches = {
        plan.key: Match(
            stage=stage,
            round=rounds[plan.round],
            number=number,
            group=plan.group,
            bracket=plan.bracket or "",
            rounds_to_final=plan.rounds_to_final,
        )
        for number, plan in enumerate(sorted(planned, key=lambda p: p.round), last_number + 1)
    }
    Match.objects.bulk_create(matches.values())
    seeds = dict(stage.seeds.values_list("number", "entrant"))
    slots = []
    for plan in planned:
        for position, (source, side) in enumerate(zip(plan.sources, plan.sides, strict=True)):
            slot = _slot(source, seeds, matches)
            slot.match, slot.position, slot.side = matches[plan.key], position, side
            slots.append(slot)
    Slot.objects.bulk_create(slots)


def _slot(source: Source, seeds: Mapping[int, str | None], matches: Mapping[str, Match]) -> Slot:
    match source:
        case FromSeed(number):
            return Slot(seed=number, entrant_id=seeds[number])
        case FromMatch(key, place):
            return Slot(source_match=matches[key], source_place=place)
    return Slot(is_bye=True)
