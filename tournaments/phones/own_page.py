"""What an entrant's own page shows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tournaments.formats.bracket_places import SIDE_BRACKETS
from tournaments.models import Entrant, Match, Round, Slot, Stage, Standings, Tournament
from tournaments.phones.reports import (
    Claim,
    Reports,
    Version,
    agree,
    is_open,
    may_take_back_counted,
    reports_of,
    side_of,
)
from tournaments.play.draws.moves import Move, move_after
from tournaments.play.entrant_cards import EntrantCard, card_of
from tournaments.play.matches.cards import MatchCard, Side
from tournaments.play.matches.dates import Turn, turns
from tournaments.play.matches.stored import shown_districts, shown_lines, stamped_cards
from tournaments.play.ranking.affiliations import AffiliationLine
from tournaments.play.ranking.champions import qualifiers
from tournaments.play.ranking.rows import Prize
from tournaments.play.stages import everyone_goes_on, following_stage, has_rounds_left, rounds_of
from tournaments.play.words.moves import move_sentence
from tournaments.play.words.standings import going_through, prospect
from tournaments.results.whereabouts import final_rank


class Status(StrEnum):
    NOT_DRAWN = "not-drawn"
    PLAYING = "playing"
    WAITING = "waiting"
    BYE = "bye"
    SITTING_OUT = "sitting-out"
    OUT = "out"
    WITHDRAWN = "withdrawn"
    FINISHED = "finished"


class Wait(StrEnum):
    """Why someone who is still in the tournament has no match to come."""

    NEXT_ROUND = "next-round"
    STANDINGS = "standings"  # which will say whether they go through
    THROUGH = "through"
    WON_FINAL = "won-final"
    ALL_PLAYED = "all-played"


@dataclass(frozen=True)
class OwnMatch:
    """A match as one entrant sees it."""

    card: MatchCard
    entrant_id: str

    @property
    def side(self) -> Side:
        return self.card.sides[side_of(self.card, self.entrant_id) or 0]

    @property
    def entrant(self) -> EntrantCard:
        return next(entrant for entrant in self.side.entrants if entrant.id == self.entrant_id)

    @property
    def partners(self) -> list[EntrantCard]:
        return [entrant for entrant in self.side.entrants if entrant.id != self.entrant_id]

    @property
    def opponents(self) -> list[Side]:
        return [side for side in self.card.sides if side != self.side]


@dataclass(frozen=True)
class Scoring:
    """The open match's sheet from one side, and what that side can do to it."""

    reports: Reports
    own: Version
    can_take_back: bool

    @property
    def games(self) -> int:
        return len(self.own.card.sheet.games)

    @property
    def games_in_summaries(self) -> int:
        """How far the games' numbers run ahead of the entries'."""
        entries = self.own.card.score.games
        return entries[-1].number - len(entries) if entries else 0

    @property
    def contested(self) -> list[Claim]:
        """Other sides' word on games of which this side has said something else."""
        return [
            theirs
            for ours in self.own.claims
            for theirs in self.reports.on_game(ours.report.number)
            if not agree(ours.game, theirs.game)
        ]

    @property
    def to_confirm(self) -> list[Claim]:
        return [] if self.own.card.score.over else self.reports.on_game(self.games + 1)


@dataclass(frozen=True)
class Place:
    rank: int
    among: int
    group: int | None
    prize: Prize | None
    row: Mapping[str, Any]
    districts: Sequence[AffiliationLine] = ()  # where they compete: its own, and any champion
    is_through: bool = False  # from a finished heat

    @property
    def going_through(self) -> str:
        return going_through(self.row)

    @property
    def prospect(self) -> str:
        return prospect(self.row)


@dataclass(frozen=True)
class Situation:
    entrant: EntrantCard
    status: Status
    next: OwnMatch | None
    scoring: Scoring | None  # while the match is open and phones may enter it
    results: list[OwnMatch]  # newest first
    table: int | None  # the standings that give their place: a stage's number, or the overall ones
    place: Place | None
    wait: Wait | None = None
    move: Move | None = None  # where they go for the next round, if that is known
    has_dates: bool = False
    to_be_arranged: Sequence[OwnMatch] = ()  # apart from the next

    @property
    def move_sentence(self) -> str:
        return move_sentence(self.move) if self.move else ""


def own_matches(entrant: Entrant) -> list[tuple[str, int]]:
    """Each with its stamp, in playing order."""
    slots = entrant.slots.filter(match__round__published=True)
    in_order = slots.order_by("match__stage__number", "match__number")
    return list(in_order.values_list("match", "match__stamp"))


def situation_of(entrant: Entrant, matches: list[tuple[str, int]] | None = None) -> Situation:
    tournament = entrant.tournament
    cards = stamped_cards(tournament, own_matches(entrant) if matches is None else matches)
    # A correction may have unseated them since the matches were listed.
    own = [OwnMatch(card, entrant.pk) for card in cards if side_of(card, entrant.pk) is not None]
    to_play = [one for one in own if one.card.match.state != Match.State.DONE]
    if any(one.card.last_date or one.card.match.to_be_arranged for one in to_play):
        turn = defaultdict(Turn, turns(tournament))
        to_play.sort(key=lambda one: (not one.card.match.table, turn[one.card.match.pk]))
    playing = next((one for one in to_play if is_open(one.card)), None)
    waiting = next(iter(to_play), None)
    played = [one for one in reversed(own) if one.card.match.outcome and one.card.sheet]
    needed = [one for one in own if one.card.match.outcome != Match.Outcome.NOT_NEEDED]
    last = needed[-1] if needed else None
    latest = cards[-1].match.round if waiting else rounds_of(tournament).last()

    if entrant.withdrawn:
        status, playing, waiting = Status.WITHDRAWN, None, None
    elif playing or waiting:
        status = Status.PLAYING if playing else Status.WAITING
    else:
        status = _without_a_match(entrant, latest, last)
    takes_scores = tournament.reporting != Tournament.Reporting.OFF
    table = _table(status, latest.stage) if latest and played else None
    return Situation(
        entrant=own[0].entrant if own else card_of(entrant),
        status=status,
        next=playing or waiting,
        scoring=_scoring(playing) if playing and takes_scores else None,
        results=played,
        table=table,
        place=place_of(entrant, table),
        wait=_wait_after(last) if last and status == Status.WAITING and not waiting else None,
        to_be_arranged=[
            one
            for one in to_play
            if one.card.match.awaits_a_date and one is not (playing or waiting)
        ],
        has_dates=any(card.last_date for card in cards),
        move=move_after(last.card.match, entrant.pk) if last else None,
    )


def place_of(entrant: Entrant, table: int | None) -> Place | None:
    lines = [] if table is None else shown_lines(entrant.tournament, table)
    own = next((line for line in lines if line.entrant.id == entrant.pk), None)
    if own is None or not own.row["rank"]:
        return None
    row, tournament = own.row, entrant.tournament
    finished = tournament.state == Tournament.State.FINISHED
    districts = [
        line
        for line in shown_districts(tournament)
        if entrant.pk in line.entrants or (finished and line.rank == 1)
    ]
    if table == Standings.OVERALL:
        rank = final_rank(entrant.tournament, row)
        is_through = finished and own in (qualifiers(tournament, lines) or ())
        return (
            Place(rank, len(lines), None, own.prize, row, districts, is_through) if rank else None
        )
    among = sum(line.row["group"] == row["group"] for line in lines)
    return Place(row["rank"], among, row["group"], own.prize, row, districts)


def _scoring(playing: OwnMatch) -> Scoring:
    (reports,), side = reports_of([playing.card]), playing.side.number
    own = reports.of_side(side)
    return Scoring(reports, own, bool(own.claims) or may_take_back_counted(playing.card, side))


def _without_a_match(entrant: Entrant, latest: Round | None, last: OwnMatch | None) -> Status:
    if entrant.tournament.state == Tournament.State.FINISHED:
        return Status.FINISHED
    if latest is None:
        return Status.NOT_DRAWN
    stage = latest.stage
    if last is None or last.card.match.stage != stage:
        is_in = stage.number == 1 or (
            stage.carry_over and stage.seeds.filter(entrant=entrant).exists()
        )
        return Status.WAITING if is_in else Status.OUT
    match = last.card.match
    if stage.is_bracket:
        return Status.WAITING if last.side.won or _leads_on(last) else Status.OUT
    if match.round == latest and match.outcome == Match.Outcome.BYE:
        is_a_bye = stage.traits.pairs_by_score and stage.traits.avoids_rematches
        return Status.BYE if is_a_bye else Status.SITTING_OUT
    missed = stage.is_round_by_round and match.round != latest
    return Status.SITTING_OUT if missed else Status.WAITING


def _leads_on(last: OwnMatch) -> bool:
    """Until the job has seated them, only the slot that their place feeds says that they go on."""
    onward = Slot.objects.filter(source_match=last.card.match, source_place=last.side.place or 0)
    return onward.filter(match__outcome="").exists()


def _wait_after(last: OwnMatch) -> Wait:
    match, stage = last.card.match, last.card.match.stage
    if has_rounds_left(stage) or (stage.is_bracket and _leads_on(last)):
        return Wait.NEXT_ROUND
    if everyone_goes_on(stage, following_stage(stage)):
        return Wait.NEXT_ROUND
    if match.bracket in SIDE_BRACKETS:
        return Wait.ALL_PLAYED
    if following_stage(stage):
        return Wait.THROUGH if stage.is_bracket else Wait.STANDINGS
    return Wait.WON_FINAL if stage.is_bracket and stage.survivors == 1 else Wait.ALL_PLAYED


def _table(status: Status, stage: Stage) -> int | None:
    """The stage's while they play in it, and the overall placings once they have finished."""
    if status in (Status.OUT, Status.FINISHED, Status.WITHDRAWN):
        return Standings.OVERALL
    return None if stage.is_bracket else stage.number
