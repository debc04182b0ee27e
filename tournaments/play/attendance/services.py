"""Leaving a tournament that has been drawn, missing a round, coming late or coming back."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, count

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _

from tournaments.formats.format import Latecomer
from tournaments.formats.matches import FromSeed, PlannedMatch
from tournaments.models import Entrant, EntrantPlayer, Revision, Seed, Slot, Stage, Tournament, User
from tournaments.play.attendance.selectors import (
    ENTERED,
    busy_players,
    free_byes,
    gone_with,
    late_entry,
    next_in_line,
    reentry_match,
    resting_heir,
    round_to_miss,
    vacated_seats,
)
from tournaments.play.draws.requests import clubs_kept_apart
from tournaments.play.draws.services import store_matches
from tournaments.play.entrant_cards import team_size
from tournaments.play.matches.cards import match_cards
from tournaments.play.matches.revisions import append_revision
from tournaments.play.matches.seating import settle, settle_unplayed
from tournaments.play.matches.sheets import Sheet
from tournaments.play.stages import current_stage, last_round
from tournaments.players.services import require_team_size
from tournaments.web.refusals import Conflict, require_consent
from tournaments.web.writing import audit, changing, discard


def withdraw(entrant: Entrant, *, actor: User | None, pass_seat_on: bool | None = None) -> None:
    """Their results stay, and each match already drawn for them is a walkover.

    With `pass_seat_on`, a qualifier who has not begun is replaced by the next in the standings.
    That is the default where a forfeit would cancel the match of a whole table.
    """
    with changing(entrant.tournament_id) as tournament:
        entrant, stage = current(entrant), current_stage(tournament)
        rotates = stage is not None and stage.traits.rotates
        replaced = (rotates if pass_seat_on is None else pass_seat_on) and next_in_line(entrant)
        if entrant.withdrawn and not replaced:
            discard()
            return
        if not entrant.withdrawn:
            entrant.withdrawn = True
            entrant.save()
            audit(tournament, actor, "withdrawn", entrants=[entrant.pk])
        if stage and replaced:
            stage.passed_over = sorted({*stage.passed_over, *gone_with(entrant, stage)})
            stage.save()
            audit(tournament, actor, "seat-passed-on", entrants=[entrant.pk])
            settle_unplayed(stage, requalify=True)
            return
        if stage and rotates:
            _bring_in_someone_resting(stage, entrant)
        require_consent(settle(tournament), False)


def reinstate(entrant: Entrant, *, actor: User | None) -> None:
    """Undo a withdrawal, and its walkovers unless a later result depends on them."""
    with changing(entrant.tournament_id) as tournament:
        entrant = current(entrant)
        if not entrant.withdrawn:
            discard()
            return
        _require_own_players(tournament, entrant)
        entrant.withdrawn = False
        entrant.save()
        take_seats_back(entrant)
        audit(tournament, actor, "reinstated", entrants=[entrant.pk])
        stage = current_stage(tournament)
        if stage and not entrant.seeds.exists():
            seat_latecomer(tournament, entrant)
        elif stage and stage.carry_over and not entrant.seeds.filter(stage=stage).exists():
            if (prospect := late_entry(tournament)) and prospect.possible:
                seat_latecomer(tournament, entrant)
        elif stage and tournament.state == Tournament.State.RUNNING:
            _reopen_walkovers(stage, entrant, actor)


def miss_next_round(entrant: Entrant, missing: bool = True, *, actor: User | None) -> None:
    """Leave them out of the next draw, or with False put them back. A missed round scores 0."""
    with changing(entrant.tournament_id) as tournament:
        number = round_to_miss(entrant)
        if number is None:
            raise Conflict.because("no-next-round", _("They have no further round to be drawn."))
        seed = entrant.seeds.get(stage=current_stage(tournament))
        missed = set(seed.missed_rounds)
        seed.missed_rounds = sorted(missed | {number} if missing else missed - {number})
        seed.save()
        action = "misses-round" if missing else "plays-round"
        audit(tournament, actor, action, entrants=[entrant.pk], number=number)


def reenter(entrant: Entrant, *, actor: User | None) -> None:
    """Rientro: a first-round loser of a knockout takes the place of a bye."""
    with changing(entrant.tournament_id) as tournament:
        settle(tournament)
        lost = reentry_match(tournament, entrant)
        if lost is None:
            message = _("A first-round loser of a knockout can re-enter once, while a bye is free.")
            raise Conflict.because("cannot-reenter", message)
        _require_own_players(tournament, entrant)
        # They give up their place in the consolation bracket, if there is one.
        Slot.objects.filter(source_match=lost, source_place=2).update(
            source_match=None, source_place=None
        )
        require_consent(settle(tournament), False)
        take_a_bye(tournament.stages.get(pk=lost.stage_id), source_match=lost, source_place=2)
        audit(tournament, actor, "reentered", entrants=[entrant.pk])


def _require_own_players(tournament: Tournament, entrant: Entrant) -> None:
    names = dict(entrant.members.values_list("player", "player__name"))
    for player in busy_players(tournament, names, entrant.pk):
        message = _("%(name)s now plays for another team. Change the players of one of them first.")
        raise Conflict.because("duplicate-player", message % {"name": names[player]}, player=player)


def _bring_in_someone_resting(stage: Stage, leaver: Entrant) -> None:
    """Someone who is sitting out takes the leaver's seat, so that the table can still play."""
    if seats := resting_heir(stage, leaver):
        seat, resting = seats
        seat.seed = resting.seed
        seat.save()
        resting.match.delete()


def _reopen_walkovers(stage: Stage, entrant: Entrant, actor: User | None) -> None:
    walkovers = stage.matches.filter(result__kind=Revision.Kind.WALKOVER, slots__entrant=entrant)
    if not stage.is_bracket:  # a round that the others have played out stays over
        open_rounds = stage.matches.filter(outcome="").values("round")
        latest = stage.matches.filter(ENTERED).aggregate(last=Max("round__number", default=0))
        played = max(latest["last"], last_round(stage) - 1 if stage.is_round_by_round else 0)
        walkovers = walkovers.filter(Q(round__in=open_rounds) | Q(round__number__gt=played))
    for card in reversed(match_cards(stage.tournament, walkovers)):
        if not any(
            side.forfeited and entrant.pk in card.lineup[side.number] for side in card.sides
        ):
            continue
        with transaction.atomic():
            append_revision(card.match, card.lineup, Sheet(card.sheet.games), author=actor)
            if settle(stage.tournament):
                transaction.set_rollback(True)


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


def current(entrant: Entrant) -> Entrant:
    """The entrant, read again now that the tournament is locked."""
    try:
        return Entrant.objects.get(pk=entrant.pk)
    except Entrant.DoesNotExist:
        raise Conflict.because("stale", _("This entrant has been removed.")) from None


def take_seats_back(entrant: Entrant) -> None:
    """It has returned, and is again the own team of those of its players who have no other."""
    players = list(entrant.members.values_list("player", flat=True))
    release_seats(entrant.tournament, players)
    own = EntrantPlayer.objects.filter(tournament=entrant.tournament_id, stands_in=False)
    entrant.members.exclude(player__in=own.values("player")).update(stands_in=False)


def release_seats(tournament: Tournament, players: Sequence[str]) -> None:
    """A team that left keeps its names and its payment, but is no longer these players' own."""
    vacated_seats(tournament).filter(player__in=players).update(stands_in=True)
