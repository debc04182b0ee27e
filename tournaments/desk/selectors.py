"""What the organiser's desk shows."""

from dataclasses import dataclass
from itertools import accumulate, groupby

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.models import Draw, Match, Revision, Slot, Stage, Tournament, User
from tournaments.play.attendance.selectors import seats_on_offer
from tournaments.play.draws.advice import redraw_is_advisable
from tournaments.play.entrant_cards import EntrantCard, entrant_cards
from tournaments.play.matches.cards import (
    MatchCard,
    Side,
    match_card,
    match_cards,
    matches_of,
    open_matches,
)
from tournaments.play.matches.sheets import QUICKEST_GAME
from tournaments.play.matches.stored import shown_cards
from tournaments.play.progress import Step, StepKind, can_take_back, next_step
from tournaments.play.ranking.champions import Champion, champions
from tournaments.play.ranking.ties import Stake, open_ties
from tournaments.prizes.selectors import Awardee, awardees, special_prizes
from tournaments.web.subjects import draws_of

WAITING_SHOWN = 8
FINISHED_SHOWN = 5


@dataclass(frozen=True)
class NamedTie:
    stage: Stage
    entrants: list[EntrantCard]
    decides: Stake

    @property
    def key(self) -> str:
        return "-".join(sorted(card.id for card in self.entrants))


@dataclass(frozen=True)
class Decision:
    stage: Stage
    order: list[EntrantCard]
    method: str
    random_seed: int | None


@dataclass(frozen=True)
class Review:
    """A draw that awaits publication: its first round, and who is in each group."""

    cards: list[MatchCard]
    groups: list[tuple[int | None, list[EntrantCard]]]


@dataclass(frozen=True)
class Desk:
    step: Step | None
    in_play: list[MatchCard]
    resting: list[EntrantCard]
    waiting: list[MatchCard]
    more_waiting: int
    finished: list[MatchCard]
    champions: list[Champion]
    awardees: list[Awardee]
    prizes_to_give: list[str]
    ties: list[NamedTie]
    has_decisions: bool
    review: Review | None
    last_draw: Draw | None
    can_take_back: bool
    redraw_is_advisable: bool
    seats_on_offer: list[EntrantCard]

    @property
    def held_by_date(self) -> MatchCard | None:
        """When no table is in play, the first match that is waiting for its day."""
        held = (card for card in self.waiting if not card.turn.is_due)
        return None if self.in_play else next(held, None)


def desk_of(tournament: Tournament) -> Desk:
    waiting = _queue(tournament)
    called = open_matches(tournament).exclude(state=Match.State.WAITING)
    in_play = shown_cards(tournament, called.order_by("table"))
    finished = matches_of(tournament).filter(state=Match.State.DONE, result__isnull=False)
    step, last_draw = next_step(tournament), draws_of(tournament).last()
    undoable = bool(step and last_draw and can_take_back(last_draw.stage))
    return Desk(
        step=step,
        in_play=in_play,
        resting=_resting(tournament, in_play),
        waiting=shown_cards(tournament, waiting[:WAITING_SHOWN]),
        more_waiting=max(waiting.count() - WAITING_SHOWN, 0),
        finished=shown_cards(tournament, finished.order_by("-result_id")[:FINISHED_SHOWN]),
        champions=champions(tournament),
        awardees=awardees(tournament),
        prizes_to_give=[]
        if step
        else [p.name for p in special_prizes(tournament) if not p.entrant],
        ties=named_ties(tournament) if last_draw and _may_have_ties(last_draw.stage) else [],
        has_decisions=tournament.stages.exclude(decisions=[]).exists(),
        review=_review(step.stage) if step and step.kind == StepKind.PUBLISH else None,
        last_draw=last_draw,
        can_take_back=undoable,
        redraw_is_advisable=undoable and redraw_is_advisable(tournament),
        seats_on_offer=seats_on_offer(last_draw.stage) if last_draw else [],
    )


def matches_to_be_arranged(tournament: Tournament) -> list[MatchCard]:
    return shown_cards(tournament, open_matches(tournament).filter(to_be_arranged=True))


def named_ties(tournament: Tournament) -> list[NamedTie]:
    ties = open_ties(tournament)
    cards = entrant_cards(tournament) if ties else {}
    return [NamedTie(tie.stage, [cards[pk] for pk in tie.entrants], tie.decides) for tie in ties]


def decisions_of(tournament: Tournament) -> list[Decision]:
    """The ties that the organiser has settled, oldest first."""
    cards = entrant_cards(tournament)
    return [
        Decision(
            stage,
            [cards[pk] for pk in one["order"] if pk in cards],
            one["method"],
            one.get("random_seed"),
        )
        for stage in tournament.stages.all()
        for one in stage.decisions
    ]


def running_totals(card: MatchCard) -> list[tuple[Side, list[int]]]:
    """Each side's total after each game, where a table of three or more adds them up."""
    figures = [game.scores or game.points or () for game in card.score.games]
    if len(card.sides) == 2 or not figures or not all(figures):
        return []
    return [(side, list(accumulate(game[side.number] for game in figures))) for side in card.sides]


def last_entered(tournament: Tournament, user: User) -> MatchCard | None:
    """The match on whose sheet this user wrote last, while the tournament runs."""
    if tournament.state != Tournament.State.RUNNING:
        return None
    own = tournament.revisions.filter(author=user, kind=Revision.Kind.ENTERED)
    match_id = own.values_list("match", flat=True).last()
    cards = shown_cards(tournament, matches_of(tournament).filter(pk=match_id)) if match_id else []
    return cards[0] if cards else None


def replaced_just_now(match: Match, seconds_ago: int) -> MatchCard | None:
    """The match whose table this one had only just been given, so many seconds ago."""
    if match.state != Match.State.READY or not match.called_at:
        return None
    if (timezone.now() - match.called_at - QUICKEST_GAME).total_seconds() > seconds_ago:
        return None
    # A round that is drawn by itself begins with every table cleared.
    among = match.round.matches if match.stage.is_round_by_round else match.stage.matches
    ended = among.filter(
        table=match.table,
        state=Match.State.DONE,
        result__created_at__gt=match.called_at - QUICKEST_GAME,
    )
    before = ended.order_by("result_id").last()
    return match_card(before) if before else None


def _may_have_ties(current: Stage) -> bool:
    """A quick test that spares the desk from ranking the stage after every game."""
    tournament = current.tournament
    if not open_matches(tournament).exists():
        return True
    earlier = tournament.standings.filter(stage_number__range=(1, current.number - 1))
    return any(row.get("at_cut") for stored in earlier for row in stored.rows)


def _queue(tournament: Tournament) -> QuerySet[Match]:
    """Those with someone in them. Any that lack only a table come before the rest."""
    slots = Slot.objects.filter(match=OuterRef("pk"))
    waiting = open_matches(tournament).filter(
        Exists(slots.exclude(entrant=None)), state=Match.State.WAITING
    )
    start = Coalesce("starts_at", "round__starts_at").asc(nulls_last=True)
    unknown = Exists(slots.filter(entrant=None))
    return waiting.order_by("to_be_arranged", unknown, start, "stage__number", "number")


def _resting(tournament: Tournament, in_play: list[MatchCard]) -> list[EntrantCard]:
    matches = [card.match for card in in_play if not card.match.bracket]
    if not matches:
        return []
    stage = matches[0].stage
    if stage.is_round_by_round:  # a latecomer or an absentee has no match either, and no bye
        byes = Slot.objects.filter(
            match__round=matches[0].round_id, match__outcome=Match.Outcome.BYE
        )
        resting = list(byes.exclude(entrant=None).values_list("entrant", flat=True))
    else:
        resting = _without_a_match(stage, in_play)
    return list(entrant_cards(tournament, resting).values()) if resting else []


def _without_a_match(stage: Stage, in_play: list[MatchCard]) -> list[str]:
    """In their group's earliest round in play, unless they have begun a later one."""
    matches = (card.match for card in in_play if card.match.stage_id == stage.pk)
    latest_first = sorted(matches, key=lambda match: -match.round.number)
    rounds = {match.group: match.round_id for match in latest_first}
    seats = Slot.objects.filter(match__round__in=rounds.values())
    played = seats.exclude(match__outcome=Match.Outcome.BYE)
    in_round = set(played.values_list("entrant", "match__round"))
    at_a_table = {slot.entrant_id for card in in_play for slot in card.slots}
    field = stage.seeds.filter(entrant__withdrawn=False)
    return [
        entrant
        for entrant, group in field.values_list("entrant", "group")
        if group in rounds and (entrant, rounds[group]) not in in_round
        if entrant not in at_a_table
    ]


def _review(stage: Stage) -> Review:
    tournament = stage.tournament
    first = stage.drawn_rounds.filter(published=False).first()
    cards = match_cards(tournament, matches_of(tournament, unpublished=True).filter(round=first))
    if stage.groups == 1:
        return Review(cards, [])
    entrants = entrant_cards(tournament)
    seeds = stage.seeds.exclude(entrant=None).order_by("group", "number")
    groups = groupby(seeds.values_list("group", "entrant"), lambda seed: seed[0])
    return Review(cards, [(group, [entrants[pk] for _, pk in own]) for group, own in groups])
