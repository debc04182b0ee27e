"""Finding a place in a stage that has already been drawn."""

from collections import Counter, defaultdict
from itertools import count

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.formats.format import Latecomer
from tournaments.formats.matches import FromSeed, PlannedMatch
from tournaments.models import Entrant, Seed, Slot, Stage, Tournament
from tournaments.selectors.play.attendance import first_round_byes, late_entry
from tournaments.selectors.play.draws import clubs_kept_apart
from tournaments.selectors.setup.entrants import team_size
from tournaments.selectors.setup.stages import current_stage
from tournaments.services.club.players import require_team_size
from tournaments.services.play.draws import store_matches
from tournaments.services.play.seating import settle
from tournaments.services.refusals import Conflict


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


def take_a_bye(stage: Stage, **source: object) -> None:
    """Put `source` in place of a first-round bye: the weakest seed's, if that voids no result."""
    byes = first_round_byes(stage)
    for holder in Slot.objects.filter(match__in=byes, seed__isnull=False).order_by("-seed"):
        with transaction.atomic():
            empty = holder.match.slots.filter(seed=None, source_match=None)
            if empty.update(**source) and not settle(stage.tournament):
                return
            transaction.set_rollback(True)
    raise Conflict.because("no-place", _("There is no bye left whose place could be taken."))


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
