"""Finding a place in a stage that has already been drawn, and giving it up again."""

from collections import Counter, defaultdict
from itertools import chain, count

from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.formats.format import Latecomer
from tournaments.formats.matches import FromSeed, PlannedMatch
from tournaments.models import Entrant, Seed, Slot, Stage, Tournament
from tournaments.selectors.play.attendance import free_byes, late_entry
from tournaments.selectors.play.draws import clubs_kept_apart
from tournaments.selectors.setup.entrants import team_size
from tournaments.selectors.setup.stages import current_stage
from tournaments.services.club.players import require_team_size
from tournaments.services.play.draws import store_matches
from tournaments.services.play.seating import settle, settle_unplayed
from tournaments.services.refusals import Conflict, require_consent


def seat_latecomer(tournament: Tournament, entrant: Entrant) -> None:
    """The tournament must be locked."""
    stage = current_stage(tournament)
    prospect = late_entry(tournament)
    if stage is None or prospect is None:
        return
    if not prospect.possible:
        raise Conflict.because("no-place", prospect.explanation)
    require_team_size(entrant.members.count(), team_size(tournament))
    number = stage.seeds.aggregate(last=Max("number"))["last"] + 1
    sizes = Counter(stage.seeds.values_list("group", flat=True))
    group = min(sizes, key=lambda group: (sizes[group], group))
    seed = Seed.objects.create(stage=stage, number=number, entrant=entrant, group=group)
    if stage.traits.latecomer is Latecomer.TAKES_A_BYE:
        take_a_bye(stage, seed=number)
    elif stage.traits.latecomer is Latecomer.JOINS_A_GROUP:
        _join_group(stage, seed)
        settle(tournament)


def unseat_latecomer(entrant: Entrant) -> None:
    """Leave the stage as if they had never entered. The tournament must be locked."""
    seed = entrant.seeds.get()
    stage = seed.stage
    if stage.is_bracket:
        Slot.objects.filter(match__stage=stage, seed=seed.number).update(seed=None)
        settle_unplayed(stage)
        # A sheet that names them is kept for the history alone, as when a draw is taken back.
        revisions = stage.tournament.revisions.filter(match__stage=stage)
        named = [one.pk for one in revisions if entrant.pk in chain(*one.sides)]
        revisions.filter(pk__in=named).update(match=None)
    else:
        stage.matches.filter(slots__seed=seed.number).delete()
        stage.drawn_rounds.filter(matches=None).delete()
        for number, round_ in enumerate(stage.drawn_rounds.all(), 1):
            stage.drawn_rounds.filter(pk=round_.pk).update(number=number)
    seed.delete()


def take_a_bye(stage: Stage, **source: object) -> None:
    """Put `source` in place of a first-round bye."""
    free = free_byes(stage)
    if not free:
        raise Conflict.because("no-place", _("There is no bye left whose place could be taken."))
    Slot.objects.filter(pk=free[0].pk).update(**source)
    require_consent(settle(stage.tournament), False)


def _join_group(stage: Stage, newcomer: Seed) -> None:
    """Each new match goes in the first round that is free for both, after the last if need be."""
    busy = defaultdict(set)
    slots = Slot.objects.filter(match__stage=stage, match__group=newcomer.group)
    for seed, number in slots.values_list("seed", "match__round__number"):
        busy[seed].add(number)
    others, planned = _opponents(stage, newcomer), []
    for leg in range(1 + stage.home_and_away):
        for other in others:
            pair = (other, newcomer.number) if leg == 0 else (newcomer.number, other)
            number = next(n for n in count(1) if all(n not in busy[seed] for seed in pair))
            for seed in pair:
                busy[seed].add(number)
            sources = tuple(map(FromSeed, pair))
            planned.append(PlannedMatch(str(pair), number, sources, group=newcomer.group))
    store_matches(stage, planned, published=stage.drawn_rounds.get(number=1).published)


def _opponents(stage: Stage, newcomer: Seed) -> list[int]:
    """The group's other seeds, without any clubmates who are always kept apart."""
    group = stage.seeds.filter(group=newcomer.group, number__lt=newcomer.number)
    others = dict(group.values_list("number", "entrant"))
    clubs = clubs_kept_apart(stage) if stage.always_apart else {}
    own = clubs.get(newcomer.entrant_id or "")
    return [seed for seed, pk in others.items() if not own or clubs.get(pk) != own] or list(others)
