"""What a draw is made from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tournaments.formats.draws import Candidate, DrawRequest, seatings_from_json
from tournaments.formats.rotation.seating import Seating
from tournaments.models import Seed, Slot, Stage
from tournaments.names.matching import fold
from tournaments.play.conduct import conduct_of
from tournaments.play.matches.fixtures import stored_matches
from tournaments.play.ranking.tables import Ranking, last_bracket_round
from tournaments.play.stages import active_seeds, last_round, planned_rounds, table_size


def draw_request(stage: Stage) -> DrawRequest:
    """For the stage's first draw, or for its next round."""
    number = last_round(stage) + 1
    field = _first_field(stage) if number == 1 else _round_field(stage, number)
    if stage.traits.sets_tables:
        own = stage.tournament.entrants.exclude(fixed_table=None)
        fixed = dict(own.values_list("pk", "fixed_table"))
        field = tuple(replace(one, fixed_table=fixed.get(one.entrant)) for one in field)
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
        past=() if stage.is_bracket else _carried_seatings(stage, field) + past_seatings(stage),
        planned=seatings_from_json(previous.result["planned"]) if previous else (),
        calendar=tuple(conduct_of(stage).fixed_matches([one.entrant for one in field])),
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


def _carried_seatings(stage: Stage, field: Sequence[Candidate]) -> tuple[Seating, ...]:
    """The meetings and rests in a table that is carried over, by this stage's seed numbers."""
    if not stage.carry_over or not stage.is_round_by_round or stage.traits.rotates:
        return ()
    seeds = {one.entrant: one.seed or place for place, one in enumerate(field, 1)}
    rounds = defaultdict(list)
    for meeting in Ranking(stage).carried_meetings:
        rounds[meeting.round].append(tuple(seeds.get(side[0], 0) for side in meeting.sides))
    return tuple(
        Seating(
            tables=tuple(table for table in tables if len(table) > 1),
            resting=tuple(table[0] for table in tables if len(table) == 1),
        )
        for _, tables in sorted(rounds.items())
    )


def _first_field(stage: Stage) -> tuple[Candidate, ...]:
    """A later stage parts those from one group, unless it must always part clubmates."""
    tournament, clubs = stage.tournament, clubs_kept_apart(stage)
    if stage.number == 1:
        entrants = tournament.entrants.filter(withdrawn=False).values_list("pk", flat=True)
        return tuple(Candidate(pk, club=clubs.get(pk, "")) for pk in entrants)
    before = Ranking(tournament.stages.get(number=stage.number - 1))
    cut, carried = before.cut, before.merged if stage.carry_over else []
    qualifiers = cut.qualifiers if cut else []
    adjusted = stage.adjustments.filter(taken_back=False, for_district=False)
    if carried and adjusted.exists():  # so it is drawn again
        carried = Ranking(stage, before_round=1).opening_table
        order: dict[str | None, int] = {row.entrant: n for n, row in enumerate(carried)}
        qualifiers = sorted(qualifiers, key=lambda one: order.get(one.entrant, 0))
    scores = {row.entrant: row.merit for row in carried}
    return tuple(
        Candidate(
            q.entrant,
            club=clubs.get(q.entrant, "") if stage.always_apart else str(q.group or ""),
            score=scores.get(q.entrant, 0),
            from_group=q.group,
            from_position=q.position,
        )
        for q in qualifiers
        if q.entrant
    )


def clubs_kept_apart(stage: Stage) -> dict[str, str]:
    """Each entrant's club, as a number, since a stored draw holds no names."""
    if stage.keep_apart == "never":
        return {}
    entrants = stage.tournament.entrants.exclude(affiliation="").values_list("pk", "affiliation")
    numbers: dict[str, str] = {}
    return {pk: numbers.setdefault(fold(club), str(len(numbers) + 1)) for pk, club in entrants}


def _round_field(stage: Stage, number: int) -> tuple[Candidate, ...]:
    clubs = clubs_kept_apart(stage) if stage.always_apart else _clubs_yet_to_open(stage, number)
    present = {
        seed.entrant_id: Candidate(
            seed.entrant_id, seed.number, club=clubs.get(seed.entrant_id, "")
        )
        for seed in (_still_in(stage) if stage.is_bracket else active_seeds(stage))
        if seed.entrant_id and number not in seed.missed_rounds
    }
    if not stage.traits.pairs_by_score:
        return tuple(present.values())
    rows = [row for row in Ranking(stage).tables[None] if row.entrant in present]
    return tuple(replace(present[row.entrant], score=row.merit) for row in rows)


def _clubs_yet_to_open(stage: Stage, number: int) -> dict[str, str]:
    """The clubs of those who had a bye, whose first match is in a knockout's second round."""
    if not (stage.is_bracket and stage.number == 1 and number == 2):
        return {}
    clubs = clubs_kept_apart(stage)
    byes = Slot.objects.filter(match__stage=stage, match__outcome="bye").exclude(entrant=None)
    waiting = {clubs.get(pk) for pk in byes.values_list("entrant", flat=True)}
    return {pk: club for pk, club in clubs.items() if club in waiting}


def _still_in(stage: Stage) -> list[Seed]:
    """A winner who has withdrawn is drawn too, and gives a walkover as in any bracket."""
    winners = {fixture.finisher(1) for fixture in last_bracket_round(stored_matches(stage))}
    return [seed for seed in stage.seeds.all() if seed.entrant_id in winners]
