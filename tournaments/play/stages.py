"""A stage's place among the others, the figures that follow its field, and an early end."""

from collections.abc import Sequence
from copy import copy
from itertools import pairwise
from math import comb

from django.db.models import Max, QuerySet

from tournaments.formats.knockout import rounds_needed
from tournaments.models import Match, Round, Seed, Stage, Tournament

LARGEST_USUAL_CUT = 16

MOST_DRAWN = 20_000  # matches, by one draw
MOST_ENTRANTS = 5000


def current_stage(tournament: Tournament) -> Stage | None:
    """The last stage that has been drawn."""
    return tournament.stages.filter(drawn_rounds__number=1).last()


def has_been_followed(stage: Stage) -> bool:
    """Whether a later stage has been drawn."""
    later = Round.objects.filter(
        stage__tournament=stage.tournament_id, stage__number__gt=stage.number
    )
    return later.exists()


def following_stage(stage: Stage) -> Stage | None:
    return stage.tournament.stages.filter(number=stage.number + 1).first()


def everyone_goes_on(stage: Stage, following: Stage | None) -> bool:
    """Whether the two share one running table, with no cut between them."""
    return following is not None and following.carry_over and not stage.qualify


def in_one_table(stages: Sequence[Stage]) -> bool:
    return all(everyone_goes_on(*pair) for pair in pairwise(stages))


def carried_stage(stage: Stage) -> Stage | None:
    """The one whose table this stage goes on from."""
    return stage.tournament.stages.get(number=stage.number - 1) if stage.carry_over else None


def rounds_of(tournament: Tournament, *, unpublished: bool = False) -> QuerySet[Round]:
    """In playing order."""
    rounds = Round.objects.filter(stage__tournament=tournament).select_related("stage")
    shown = rounds if unpublished else rounds.filter(published=True)
    return shown.order_by("stage__number", "number")


def last_round(stage: Stage) -> int:
    """The number of the last round drawn; 0 before the draw."""
    return int(stage.drawn_rounds.aggregate(last=Max("number", default=0))["last"])


def has_rounds_left(stage: Stage) -> bool:
    if not stage.is_round_by_round or (number := last_round(stage)) >= (stage.rounds or 0):
        return False
    if not stage.is_bracket:
        return True
    # A match that both sides forfeit has no winner, so a knockout can run out of entrants early.
    results = stage.matches.filter(round__number=number).values_list("outcome", "places")
    return sum(not outcome or 1 in places for outcome, places in results) > stage.survivors


def active_seeds(stage: Stage) -> list[Seed]:
    return list(stage.seeds.filter(entrant__withdrawn=False))


def table_size(stage: Stage) -> int:
    """How many entrants make one match."""
    return stage.traits.table_size(stage.tournament.variant)


def planned_rounds(stage: Stage, entrants: int) -> int:
    if stage.is_bracket and stage.is_round_by_round:
        drawn = stage.rounds if last_round(stage) else None
        return drawn or rounds_needed(entrants, stage.survivors)
    usual = stage.traits.usual_rounds
    return stage.rounds or (usual(entrants, table_size(stage)) if usual else 1)


def set_places(stage: Stage, following: Stage) -> int | None:
    """How many go through from each group, unless that depends on the size of the field.

    It makes no query, so it also serves for stages that are not saved.
    """
    if stage.qualify or following.carry_over:
        return stage.qualify
    if stage.groups > 1:
        return 2
    return table_size(following) if following.traits.rotates else None


def qualifying_places(stage: Stage, following: Stage) -> int:
    """How many go through from each group."""
    if places := set_places(stage, following):
        return places
    if everyone_goes_on(stage, following):
        return stage.seeds.count()
    half = max(stage.seeds.count() // 2, 2)
    return min(1 << half.bit_length() - 1, LARGEST_USUAL_CUT)


def filled_by_draws(stage: Stage) -> list[str]:
    """The options that a draw worked out from the size of the field, rather than being chosen."""
    blank, filled = copy(stage), []
    blank.rounds = blank.qualify = None
    draw, following = stage.draws.first(), following_stage(stage)
    if draw and stage.rounds == planned_rounds(blank, len(draw.request["field"])):
        filled.append("rounds")
    next_is_drawn = following is not None and following.draws.exists()
    if following and next_is_drawn and stage.qualify == qualifying_places(blank, following):
        filled.append("qualify")
    return filled


def matches_at_once(stage: Stage, entrants: int) -> int:
    """In a format whose draw can make far more matches than it has entrants. Otherwise 0."""
    if stage.traits.all_play_all:
        size, larger = divmod(entrants, stage.groups)
        pairs = larger * comb(size + 1, 2) + (stage.groups - larger) * comb(size, 2)
        return pairs * (1 + stage.home_and_away)
    return entrants * stage.matches_each // 2 if stage.takes("matches_each") else 0


def unplayed_matches(tournament: Tournament) -> QuerySet[Match]:
    """Those that an early end left over. Nobody is called to them, and they have no outcome."""
    return Match.objects.filter(stage__tournament=tournament, state=Match.State.DONE, outcome="")


def ended_early(tournament: Tournament) -> bool:
    stage = current_stage(tournament) if tournament.state == Tournament.State.FINISHED else None
    return stage is not None and (
        has_rounds_left(stage)
        or following_stage(stage) is not None
        or unplayed_matches(tournament).exists()
    )
