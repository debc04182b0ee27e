"""Whether a Swiss round that has not begun would be paired better after a correction."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tournaments.formats.draws import DrawRequest
from tournaments.formats.matches import FromSeed
from tournaments.formats.registry import draw
from tournaments.models import Stage, Tournament
from tournaments.selectors.play.draws import past_seatings
from tournaments.selectors.play.progress import StepKind, can_take_back
from tournaments.selectors.play.ranking import Ranking
from tournaments.selectors.setup.stages import current_stage

CHANGES_OF_SCORE = ("result-entered", "adjusted", "adjustment-taken-back")


def redraw_is_advisable(tournament: Tournament) -> bool:
    """A draw that would only differ by its lot is no reason to move the room."""
    stage = current_stage(tournament) if tournament.state == Tournament.State.RUNNING else None
    if stage is None or not stage.traits.pairs_by_score or not _may_be_outdated(stage):
        return False
    request = DrawRequest.from_json(stage.draws.reverse()[0].request)
    if stage.matches.filter(round__number__lt=request.round, outcome="").exists():
        return False  # the correction is not complete
    drawn = {candidate.seed: candidate for candidate in request.field}
    seeds = dict(stage.seeds.values_list("entrant", "number"))
    rows = Ranking(stage, before_round=request.round).tables.get(None, [])
    scores = {seeds[row.entrant]: row.score for row in rows if seeds[row.entrant] in drawn}
    field = tuple(replace(drawn[seed], score=score) for seed, score in scores.items())
    if len(field) < len(drawn) or set(field) == set(request.field):
        return False
    again = [
        [source.number for source in plan.sources if isinstance(source, FromSeed)]
        for plan in draw(replace(request, field=field)).matches
    ]
    seating = past_seatings(stage)[-1]
    standing = [*seating.tables, *((seed,) for seed in seating.resting)]
    return _unfairness(again, scores) < _unfairness(standing, scores)


def _may_be_outdated(stage: Stage) -> bool:
    """A quick test, which spares the desk from ranking the stage while a new round sits down."""
    actions = stage.tournament.audit.values_list("action", flat=True)
    latest = actions.filter(action__in=[StepKind.DRAW, StepKind.ROUND, *CHANGES_OF_SCORE]).first()
    return latest in CHANGES_OF_SCORE and can_take_back(stage)


def _unfairness(tables: Sequence[Sequence[int]], scores: Mapping[int, float]) -> list[float]:
    """What a pairing keeps low: the score of whoever has the bye, then the squared gaps."""
    figures = [[scores[seed] for seed in table] for table in tables]
    bye = sum(table[0] for table in figures if len(table) == 1)
    return [bye, round(sum((max(table) - min(table)) ** 2 for table in figures), 4)]
