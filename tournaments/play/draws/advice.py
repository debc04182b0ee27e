"""What a drawn round repeats, and whether a correction would pair it better."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.formats.draws import DrawRequest
from tournaments.formats.matches import FromSeed
from tournaments.formats.registry import draw
from tournaments.formats.rotation.seating import Seating
from tournaments.models import Adjustment, Revision, Stage, Tournament
from tournaments.play.draws.requests import past_seatings
from tournaments.play.entrant_cards import entrant_cards
from tournaments.play.matches.cards import matches_of
from tournaments.play.progress import can_take_back
from tournaments.play.ranking.tables import Ranking
from tournaments.play.stages import current_stage
from tournaments.web.refusals import Reason


def redraw_is_advisable(tournament: Tournament) -> bool:
    """A draw that would only differ by its lot is no reason to move the room."""
    stage = current_stage(tournament) if tournament.state == Tournament.State.RUNNING else None
    if stage is None or not stage.traits.pairs_by_score or not _may_be_outdated(stage):
        return False
    request = DrawRequest.from_json(stage.draws.reverse()[0].request)
    if request.round == 1 and not stage.carry_over:
        return False
    earlier = Q(stage__number__lt=stage.number) | Q(stage=stage, round__number__lt=request.round)
    if matches_of(tournament).filter(earlier, outcome="").exists():
        return False  # the correction is not complete
    seeds = dict(stage.seeds.values_list("entrant", "number"))
    drawn = {one.seed or place: one for place, one in enumerate(request.field, 1)}
    rows = Ranking(stage, before_round=request.round).tables.get(None, [])
    if request.round == 1:  # those who are level were ordered by the lot of the stage before
        rows = sorted(rows, key=lambda row: (row.rank, seeds.get(row.entrant, 0)))
    scores = {seeds[row.entrant]: row.merit for row in rows if seeds.get(row.entrant) in drawn}
    field = tuple(replace(drawn[seed], score=score) for seed, score in scores.items())
    by_rank = not stage.traits.avoids_rematches  # so the order alone makes the round
    as_drawn = field == request.field if by_rank else set(field) == set(request.field)
    if len(field) < len(drawn) or as_drawn:
        return False
    # A first draw numbers its seeds afresh, in the order of the field.
    seed_of = dict(enumerate(scores, 1)) if request.round == 1 else {seed: seed for seed in scores}
    renumbered = {seed: number for number, seed in seed_of.items()}
    past = tuple(seating.renamed(defaultdict(int, renumbered)) for seating in request.past)
    request = replace(request, past=past) if request.round == 1 else request
    again = [
        [seed_of[source.number] for source in plan.sources if isinstance(source, FromSeed)]
        for plan in draw(replace(request, field=field)).matches
    ]
    seating = past_seatings(stage)[-1]
    standing = [*seating.tables, *((seed,) for seed in seating.resting)]
    if by_rank:
        return list(map(set, again)) != list(map(set, standing))
    return _unfairness(again, scores) < _unfairness(standing, scores)


def _may_be_outdated(stage: Stage) -> bool:
    """A quick test, which spares the desk from ranking the stage while a new round sits down."""
    drawn_at = stage.draws.values_list("created_at", flat=True).last()
    entered = stage.tournament.revisions.filter(kind=Revision.Kind.ENTERED)
    adjusted = Adjustment.objects.filter(stage__tournament=stage.tournament, for_district=False)
    corrected = entered.filter(created_at__gte=drawn_at).exists() or adjusted.exists()
    return corrected and can_take_back(stage)


def _unfairness(tables: Sequence[Sequence[int]], scores: Mapping[int, float]) -> list[float]:
    """What a pairing keeps low: the score of whoever has the bye, then the squared gaps."""
    figures = [[scores[seed] for seed in table] for table in tables]
    bye = sum(table[0] for table in figures if len(table) == 1)
    return [bye, round(sum((max(table) - min(table)) ** 2 for table in figures), 4)]


def repeats_in_last_round(stage: Stage) -> list[Reason]:
    """Second byes, and rematches in a Swiss or repeated partners in a baraonda."""
    if stage.is_bracket or not stage.is_round_by_round:
        return []
    *earlier, last = past_seatings(stage)
    cards = entrant_cards(stage.tournament)
    names = {seed.number: cards[pk].name for seed in stage.seeds.all() if (pk := seed.entrant_id)}
    rests = Counter(seed for seating in earlier for seed in seating.resting)
    fewest = min(rests[seed] for seed in last.players)
    if not stage.traits.rotates:
        again = _("%(name)s has already had a bye.")
        together = _("%(one)s and %(other)s have already played each other.")
    else:
        again = _("%(name)s has already sat out a round.")
        together = _("%(one)s and %(other)s have already been partners.")
    met = set(_pairs(stage, earlier))
    return [
        Reason("second-bye", again % {"name": names[seed]}, {"seeds": (seed,)})
        for seed in last.resting
        if rests[seed] > fewest
    ] + [
        Reason("repeat", together % {"one": names[a], "other": names[b]}, {"seeds": (a, b)})
        for a, b in _pairs(stage, [last])
        if (a, b) in met
    ]


def _pairs(stage: Stage, seatings: Iterable[Seating]) -> Iterator[tuple[int, ...]]:
    for table in (table for seating in seatings for table in seating.tables):
        if stage.traits.changes_partners:
            yield from (tuple(sorted(table[side::2])) for side in (0, 1))
        elif stage.traits.avoids_rematches:
            yield tuple(sorted(table))
