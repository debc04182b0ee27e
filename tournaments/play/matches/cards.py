"""Matches as they are shown, in a fixed number of queries however many there are."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import zip_longest
from typing import Any

from django.db.models import F, QuerySet

from scoring.match import MatchScore
from scoring.variants import HouseRules
from tournaments.formats.sheets import HandIn
from tournaments.models import Match, Revision, Round, Slot, Stage, Tournament
from tournaments.play.entrant_cards import EntrantCard, Person, entrant_cards
from tournaments.play.matches.dates import NO_DATE, Turn, turn_of
from tournaments.play.matches.sheets import (
    Sheet,
    games_used,
    house_rules,
    match_rules,
    score_sheet,
    takes_totals,
    totals_come_first,
)
from tournaments.play.words.matches import match_length, round_name, vacancy_name
from tournaments.play.words.sheets import entry_sentences, match_sentence
from tournaments.players.selectors import player_names
from tournaments.web.refusals import Reason, Refusal
from tournaments.web.veils import as_shown

# Up to this many entrants or matches are named by id; beyond it, a wider query is cheaper.
FEW = 100
Entrants = Mapping[str, EntrantCard]


@dataclass(frozen=True)
class Side:
    number: int
    name: str  # its entrants, or what stands for them: "Winner of match 3"
    entrants: tuple[EntrantCard, ...]  # with those who played this match, if it has begun
    is_bye: bool
    games_won: int | None  # None until a game has been entered
    points: int | None
    score: int | None  # where each deal is scored
    place: int | None
    won: bool
    forfeited: bool

    @property
    def player_names(self) -> str:
        return " / ".join(entrant.player_names for entrant in self.entrants)

    def has(self, entrant: EntrantCard) -> bool:
        return any(own.id == entrant.id for own in self.entrants)


@dataclass(frozen=True)
class MatchCard:
    match: Match
    slots: tuple[Slot, ...]
    sides: tuple[Side, ...]

    @cached_property
    def stamp(self) -> tuple[str, int, bool]:
        """Differs whenever the card, or what phones have sent for it, does."""
        tournament = self.match.stage.tournament
        return tournament.edition, self.match.stamp, tournament.short_names

    @cached_property
    def round_name(self) -> str:
        return round_name(self.match)

    @property
    def length_name(self) -> str:
        return match_length(self.match.stage, match_rules(self.match))

    @cached_property
    def house(self) -> HouseRules:
        return house_rules(self.match.stage.tournament)

    @cached_property
    def hand_in(self) -> HandIn:
        return self.match.stage.tournament.hand_in(self.match.stage)

    @property
    def starts_at(self) -> datetime | None:
        """Its own date, or else its round's."""
        return None if self.match.to_be_arranged else self.last_date

    @property
    def last_date(self) -> datetime | None:
        """The same, even if it has been put off since."""
        return self.match.starts_at or self.match.round.starts_at

    @property
    def turn(self) -> Turn:
        return turn_of(self.match.stage.tournament, self.starts_at, self.match.to_be_arranged)

    @property
    def has_appointment(self) -> bool:
        return bool(self.venue or self.starts_at or self.match.awaits_a_date)

    @property
    def venue(self) -> str:
        """Its own, if it has one. It may be the home of someone who plays in it."""
        playing = (entrant for side in self.lineup for entrant in side)
        return as_shown(self.match.stage.tournament, self.match.venue, playing)

    @property
    def waiting_since(self) -> datetime | None:
        """From the call to its table until its first game. Nobody is late before the set time."""
        match = self.match
        if match.state != Match.State.READY or not match.called_at:
            return None
        set_time = self.starts_at or match.stage.tournament.starts_at
        return max(match.called_at, set_time or match.called_at)

    @property
    def winner(self) -> Side | None:
        return next((side for side in self.sides if side.won), None)

    @property
    def takes_sheet(self) -> bool:
        """Whether there is something to play, and everyone who plays it is known."""
        no_play = self.match.outcome in (Match.Outcome.BYE, Match.Outcome.NOT_NEEDED)
        seated = all(slot.entrant_id for slot in self.slots)
        return self.match.round.published and seated and not no_play

    @property
    def has_teams(self) -> bool:
        """Whether each side is one entrant of several players."""
        return all(len(side.entrants) == 1 and side.entrants[0].players[1:] for side in self.sides)

    @property
    def sheet(self) -> Sheet:
        return Sheet.of(self.match.result)

    @cached_property
    def score(self) -> MatchScore:
        return score_sheet(self.match, self.sheet)

    @property
    def running(self) -> tuple[int, ...] | None:
        """The score of a game that has more deals to come."""
        may_have_one = self.match.result and self.match.stage.tournament.game_target
        return self.score.running if may_have_one else None

    def refusal_of(self, score: MatchScore) -> Refusal:
        """Its problems, in the words of this table's pack and with its players' names."""
        tournament, players = self.match.stage.tournament, self.seat_names
        pack = tournament.card_game.pack(tournament.pack)
        by_deal = self.hand_in.is_by_deal and not self.hand_in.game_names
        return Refusal(
            *(Reason.from_rule(one, pack, players, by_deal=by_deal) for one in score.problems)
        )

    @property
    def totals_come_first(self) -> bool:
        return takes_totals(self.match) and totals_come_first(self.match.stage)

    @property
    def asks_for_totals(self) -> bool:
        return self.totals_come_first and not self.sheet.games

    @property
    def went_by_total(self) -> bool:
        """Whether the card points alone rank its sides, even when time is called."""
        return match_rules(self.match).adds_up(self.match.side_count) and bool(self.score.points)

    @property
    def needs_decider(self) -> bool:
        """Whether all its games are played, and it goes on because someone must win."""
        games = match_rules(self.match).games
        if not games or self.match.state != Match.State.PLAYING or self.match.side_count > 2:
            return False
        return games_used(self.match, self.sheet.games) >= games

    @property
    def lineup(self) -> list[list[str]]:
        return [[entrant.id for entrant in side.entrants] for side in self.sides]

    @property
    def side_names(self) -> list[str]:
        return [side.name for side in self.sides]

    @property
    def entries(self) -> list[str]:
        """Each game, and any forfeit, in words."""
        return self._in_words(self.sheet, self.score) if self.sheet else []

    @property
    def entry_lines(self) -> list[tuple[str, bool]]:
        """Each of `entries`, and whether it was dealt again and so is not one of the games."""
        return list(zip_longest(self.entries, (game.dealt_again for game in self.score.games)))

    def entries_of(self, sheet: Sheet) -> list[str]:
        """The same for a sheet that has not been saved."""
        return self._in_words(sheet, score_sheet(self.match, sheet))

    def _in_words(self, sheet: Sheet, score: MatchScore) -> list[str]:
        variant = self.match.stage.tournament.variant
        return entry_sentences(score, self.side_names, variant, time_called=sheet.time_called)

    @property
    def verdict(self) -> str:
        return match_sentence(self.score, self.side_names) if self.sheet else ""

    @property
    def seats(self) -> list[Person]:
        """The players in playing order: the sides alternate round the table."""
        sides = [[one for own in side.entrants for one in own.players] for side in self.sides]
        return [player for turn in zip(*sides, strict=False) for player in turn]

    @property
    def seat_names(self) -> list[str]:
        return [player.name for player in self.seats]


def by_the_hour(cards: Iterable[MatchCard]) -> list[MatchCard]:
    """A round's matches by their dates, then those that have none, and then the byes."""
    return sorted(
        cards,
        key=lambda card: (
            card.match.outcome == Match.Outcome.BYE,
            card.match.to_be_arranged,
            card.starts_at is None,
            card.starts_at or NO_DATE,
        ),
    )


def matches_of(tournament: Tournament, *, unpublished: bool = False) -> QuerySet[Match]:
    """In playing order. Only the club's organisers may see a draw that awaits their review."""
    matches = Match.objects.filter(stage__tournament=tournament).order_by("stage__number", "number")
    return matches if unpublished else matches.filter(round__published=True)


def open_matches(tournament: Tournament) -> QuerySet[Match]:
    return matches_of(tournament).exclude(state=Match.State.DONE)


def match_cards(tournament: Tournament, matches: QuerySet[Match] | None = None) -> list[MatchCard]:
    """Cards for all the tournament's matches, or for a queryset of some of them."""
    matches = matches_of(tournament) if matches is None else matches
    found = list(matches.select_related("result"))
    if not found:
        return []
    slots = defaultdict(list)
    for slot in _slots(match__in=found if len(found) <= FEW else matches.values("pk")):
        slots[slot.match_id].append(slot)
    ids = {slot.entrant_id for row in slots.values() for slot in row if slot.entrant_id}
    entrants = entrant_cards(tournament, ids if len(ids) <= FEW else None)
    rounds = _rounds_by_id(tournament, {match.round_id for match in found})
    players = seated_players(tournament, entrants, [match.result for match in found])
    cards = []
    for match in found:
        # A draw taken back between these queries leaves a match without its round or slots.
        if match.round_id in rounds and slots[match.pk]:
            match.round = rounds[match.round_id]
            match.stage = match.round.stage
            seated = ChainMap(as_they_played(match.result, entrants, players), entrants)
            cards.append(_card(match, slots[match.pk], seated))
    return cards


def card_as_read(match: Match, entrants: Entrants) -> MatchCard:
    """For a match that came with its stage and round, so that only its slots are still to read."""
    slots = list(_slots(match=match))
    seated = {slot.entrant_id for slot in slots} - {None}
    if not slots or not entrants.keys() >= seated:  # a write has come between
        return match_card(match)
    match.round.stage = match.stage
    own = {pk: entrants[pk] for pk in seated}
    players = seated_players(match.stage.tournament, own, [match.result])
    return _card(match, slots, own | as_they_played(match.result, own, players))


def _slots(**lookup: Any) -> QuerySet[Any]:
    return Slot.objects.filter(**lookup).annotate(source_number=F("source_match__number"))


def _rounds_by_id(tournament: Tournament, ids: set[str]) -> dict[str, Round]:
    """Those of one stage share it."""
    rounds = Round.objects.filter(pk__in=ids).select_related("stage").order_by()
    stages: dict[str, Stage] = {}
    for round_ in rounds:
        round_.stage = stages.setdefault(round_.stage_id, round_.stage)
        round_.stage.tournament = tournament
    return {round_.pk: round_ for round_ in rounds}


def match_card(match: Match) -> MatchCard:
    """The match as it now stands in the database."""
    tournament = match.stage.tournament
    cards = match_cards(tournament, Match.objects.filter(pk=match.pk))
    if not cards:
        raise Match.DoesNotExist
    return cards[0]


def with_new_sheet(card: MatchCard) -> MatchCard:
    """After games were saved on `card.match`, which leaves the same people at its table."""
    entrants = {entrant.id: entrant for side in card.sides for entrant in side.entrants}
    return _card(card.match, list(card.slots), entrants)


def _card(match: Match, slots: list[Any], entrants: Mapping[str, EntrantCard]) -> MatchCard:
    sheet = Sheet.of(match.result)
    sides = []
    for number in range(match.side_count):
        own = [slot for slot in slots if slot.side == number]
        names = [
            entrants[slot.entrant_id].name
            if slot.entrant_id
            else vacancy_name(slot, slot.source_number)
            for slot in own
        ]
        sides.append(
            Side(
                number=number,
                name=" / ".join(names),
                entrants=tuple(entrants[slot.entrant_id] for slot in own if slot.entrant_id),
                is_bye=all(slot.is_bye for slot in own),
                games_won=match.games_won[number] if sheet.games else None,
                points=match.points[number] if match.points else None,
                score=match.scores[number] if match.scores and sheet.games else None,
                place=match.places[number] if match.places else None,
                won=match.winner == number,
                forfeited=number in sheet.forfeit,
            )
        )
    return MatchCard(match, tuple(slots), tuple(sides))


def seated_players(
    tournament: Tournament, entrants: Entrants, sheets: Iterable[Revision | None]
) -> dict[str, Person]:
    """By id, the entrants' players, and any others who are on these sheets."""
    players = {player.id: player for card in entrants.values() for player in card.players}
    others = {pk for sheet in sheets if sheet for pk in sheet.seats} - players.keys()
    names = player_names(others, short=tournament.short_names) if others else {}
    return players | {pk: Person(pk, name) for pk, name in names.items()}


def as_they_played(
    sheet: Revision | None, entrants: Entrants, players: Mapping[str, Person]
) -> dict[str, EntrantCard]:
    """Those of the sheet's entrants whose players have changed since, as they were then."""
    if not (sheet and (sheet.games or sheet.forfeit) and players.keys() >= set(sheet.seats)):
        return {}
    changed = {}
    for number, side in enumerate(sheet.sides):
        seats = [players[pk] for pk in sheet.seats[number :: len(sheet.sides)]]
        size = len(seats) // max(len(side), 1)
        for index, pk in enumerate(side):
            then = tuple(seats[index * size : (index + 1) * size])
            if then and pk in entrants and then != entrants[pk].players:
                changed[pk] = replace(entrants[pk], players=then)
    return changed
