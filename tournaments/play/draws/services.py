"""Storing what a draw has produced."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from django.db.models import Max

from tournaments.formats.draws import DrawRequest, DrawResult
from tournaments.formats.forward_pass import Fixture, Vacancy, as_drawn
from tournaments.formats.matches import (
    Bracket,
    FromMatch,
    FromSeed,
    PlannedMatch,
    Source,
    loser_of,
    winner_of,
)
from tournaments.formats.registry import draw
from tournaments.models import Draw, Match, Round, Seed, Slot, Stage, Tournament
from tournaments.play.draws.check import fingerprint, seed_order
from tournaments.play.draws.requests import draw_request, past_seatings
from tournaments.play.matches.fixtures import stored_matches
from tournaments.play.ranking.tables import last_bracket_round
from tournaments.play.stages import everyone_goes_on, qualifying_places


@dataclass(frozen=True)
class PreparedDraw:
    request: DrawRequest
    result: DrawResult


def prepare_draw(stage: Stage) -> PreparedDraw:
    """The slow part, which writes nothing."""
    request = draw_request(stage)
    return PreparedDraw(request, draw(request))


def store_draw(stage: Stage, prepared: PreparedDraw) -> None:
    request, result = prepared.request, prepared.result
    if request.round == 1:
        _open_stage(stage, prepared)
    published = stage.tournament.pace != Tournament.Pace.REVIEW
    if stage.is_bracket and request.round > 1:
        _store_after_last_round(stage, result, published=published)
    else:
        store_matches(stage, result.matches, published=published)
    Draw.objects.create(
        stage=stage,
        round=request.round,
        request=request.to_json(),
        result={
            "fingerprint": fingerprint(result),
            "seed_order": seed_order(request, result),
            "planned": list(map(asdict, result.planned)),
        },
    )
    flag_rematches(stage)


def flag_rematches(stage: Stage) -> None:
    """Mark the last round's matches between entrants who have already met."""
    if not stage.traits.avoids_rematches:
        return
    *earlier, last = past_seatings(stage)
    met = {frozenset(pair) for seating in earlier for pair in seating.tables}
    again = [pair[0] for pair in last.tables if frozenset(pair) in met]
    matches = stage.matches.filter(round__number=len(earlier) + 1)
    matches.update(rematch=False)
    matches.filter(slots__seed__in=again).update(rematch=True)


def _open_stage(stage: Stage, prepared: PreparedDraw) -> None:
    """Make the seeds, and fix the figures that until now followed the size of the field."""
    tournament = stage.tournament
    Seed.objects.bulk_create(
        Seed(
            stage=stage,
            number=candidate.seed,
            entrant_id=candidate.entrant,
            group=candidate.group,
            from_group=candidate.from_group,
            from_position=candidate.from_position,
        )
        for candidate in prepared.result.field
    )
    if stage.is_round_by_round:
        stage.rounds = prepared.request.rounds
    if before := tournament.stages.filter(number=stage.number - 1).first():
        if before.has_table and not everyone_goes_on(before, stage):
            before.qualify = qualifying_places(before, stage)
            before.save()
        withdrawn = tournament.entrants.filter(withdrawn=True)
        stage.passed_over = list(withdrawn.values_list("pk", flat=True))
    stage.save()


def _store_after_last_round(stage: Stage, result: DrawResult, *, published: bool) -> None:
    """Each survivor's slot names the match that they won, so that a correction carries forward."""
    stored = stored_matches(stage)
    feeders = last_bracket_round(stored)
    won = {fixture.finisher(1): winner_of(fixture.key) for fixture in feeders}
    sources: dict[Source, Source] = {FromSeed(c.seed): won[c.entrant] for c in result.field}
    unwon = (winner_of(fixture.key) for fixture in feeders if 1 not in fixture.places)
    planned = [
        replace(plan, sources=tuple(sources[one] if one else next(unwon) for one in plan.sources))
        for plan in result.matches
    ]
    if stage.third_place and len(feeders) == 2:
        losers = tuple(loser_of(semi_final.key) for semi_final in feeders)
        planned.append(PlannedMatch("third", planned[0].round, losers, bracket=Bracket.THIRD_PLACE))
    store_matches(stage, planned, published=published, earlier=[one.fixture for one in stored])


def store_matches(
    stage: Stage,
    planned: Sequence[PlannedMatch],
    *,
    published: bool,
    earlier: Sequence[Fixture] = (),
) -> None:
    """A source may name one of the `earlier` matches, whose key is its id."""
    rounds = {round_.number: round_ for round_ in stage.drawn_rounds.all()}
    new_rounds = [
        Round(stage=stage, number=number, published=published)
        for number in {p.round for p in planned} - set(rounds)
    ]
    rounds |= {round_.number: round_ for round_ in Round.objects.bulk_create(new_rounds)}
    last_number = stage.matches.aggregate(last=Max("number", default=0))["last"]
    # Byes go in already settled: a large bracket has thousands, too many to update one by one.
    fixtures = as_drawn(planned, dict(stage.seeds.values_list("number", "entrant")), earlier)
    matches = {
        plan.key: Match(
            stage_id=stage.pk,
            round_id=rounds[plan.round].pk,
            number=number,
            group=plan.group,
            bracket=plan.bracket or "",
            rounds_to_final=plan.rounds_to_final,
            table=plan.table if stage.tournament.has_table(plan.table) else None,
            side_count=max(plan.sides) + 1,
            state=Match.State.DONE if fixtures[plan.key].outcome else Match.State.WAITING,
            outcome=fixtures[plan.key].outcome,
            places=list(fixtures[plan.key].places),
        )
        for number, plan in enumerate(sorted(planned, key=lambda p: p.round), last_number + 1)
    }
    Match.objects.bulk_create(matches.values())
    Slot.objects.bulk_create(slot for one in fixtures.values() for slot in _slots(one, matches))


def _slots(fixture: Fixture, matches: Mapping[str, Match]) -> Iterator[Slot]:
    seats = zip(fixture.sources, fixture.sides, fixture.occupants, strict=True)
    for position, (source, side, occupant) in enumerate(seats):
        slot = Slot(
            match_id=matches[fixture.key].pk,
            position=position,
            side=side,
            entrant_id=occupant if isinstance(occupant, str) else None,
            is_bye=occupant is Vacancy.BYE,
        )
        match source:
            case FromSeed(number):
                slot.seed = number
            case FromMatch(key, place):
                slot.source_match_id = matches[key].pk if key in matches else key
                slot.source_place = place
        yield slot
