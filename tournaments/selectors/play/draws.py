"""What a draw is made from."""

from collections import defaultdict
from dataclasses import replace

from tournaments.formats.draws import (
    Candidate,
    DrawRequest,
    seatings_from_json,
)
from tournaments.formats.rotation import Seating
from tournaments.models import Slot, Stage
from tournaments.selectors.club.players import fold
from tournaments.selectors.play.ranking import Ranking
from tournaments.selectors.setup.stages import active_seeds, last_round, planned_rounds, table_size


def draw_request(stage: Stage) -> DrawRequest:
    """For the stage's first draw, or for its next round."""
    number = last_round(stage) + 1
    field = _first_field(stage) if number == 1 else _round_field(stage, number)
    by_lot = stage.number == 1 and stage.seeding == "random"
    previous = stage.draws.last()
    figures = {
        "rounds": planned_rounds(stage, len(field)),
        "groups": min(stage.groups, len(field) // 2),
    }
    return DrawRequest(
        format=stage.format,
        # The step never repeats, so a draw that is taken back comes out differently next time.
        random_seed=(stage.random_seed + 1_000_003 * stage.tournament.step) % 10**9,
        field=field,
        options=stage.options | figures,
        algorithm=len(stage.traits.algorithms),
        seeded=stage.heads if by_lot else len(field),
        round=number,
        table_size=table_size(stage),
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
    if not stage.traits.pairs_by_score:
        return tuple(present.values())
    rows = [row for row in Ranking(stage).tables[None] if row.entrant in present]
    return tuple(replace(present[row.entrant], score=row.score) for row in rows)
