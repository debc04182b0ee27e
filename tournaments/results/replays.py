"""The games of a match that were recorded with their tricks, ready to be shown one at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring import VARIANTS, Game, Trick, replay_game
from scoring.card_games import CARD_GAMES, CardGame
from tournaments.play.matches.cards import MatchCard
from tournaments.play.matches.sheets import house_rules
from tournaments.play.words.sheets import game_sentence


class Play(NamedTuple):
    card: str
    player: str
    takes: bool


@dataclass(frozen=True)
class ShownTrick:
    plays: list[Play]
    taker: str
    points: int  # in the game's parts of a point, like `totals`
    totals: tuple[int, ...]  # by side, once it is taken


@dataclass(frozen=True)
class ShownGame:
    number: int
    result: str
    card_game: CardGame
    pack: str
    trump: str  # the face-up card, the called one, the ace of the trump suit, or none
    is_called: bool
    sides: Sequence[str]
    tricks: list[ShownTrick]
    to_win: int | None  # None where the highest total wins


def replays(card: MatchCard) -> list[ShownGame]:
    games = [game for game in card.score.games if "tricks" in game.record]
    seats = card.seat_names if games else []
    return [_shown(card, game, seats) for game in games]


def _shown(card: MatchCard, game: Game, seats: Sequence[str]) -> ShownGame:
    tournament, record = card.match.stage.tournament, game.record
    variant = VARIANTS[tournament.variant]
    replay = replay_game(record, variant, house_rules(tournament), sides=len(card.sides))
    sides, side_of = card.side_names, [variant.side_of(seat) for seat in range(len(seats))]
    if is_called := "called" in record:  # the calling side is 0, and the rest 1
        side_of = [int(seat not in (record["caller"], game.partner)) for seat in range(len(seats))]
        calling = dict.fromkeys(seats[seat] for seat in (record["caller"], game.partner or 0))
        sides = [" / ".join(calling), _("The others")]
    card_game, trump = CARD_GAMES[game.name], record.get("called", record.get("trump", ""))
    is_a_race = len(sides) == 2 and not (tournament.lowest_wins or card_game.declarations[-1])
    return ShownGame(
        number=game.number,
        result=game_sentence(game, seats if is_called else sides, variant.name),
        card_game=card_game,
        pack=card_game.pack(tournament.pack),
        trump=f"A{trump}" if card_game.trumps == "suit" else trump,
        is_called=is_called,
        sides=sides,
        tricks=list(_tricks(replay.tricks, seats, side_of)),
        to_win=record.get("bid", card_game.total // 2 + 1) if is_a_race else None,
    )


def _tricks(
    tricks: Sequence[Trick], seats: Sequence[str], side_of: Sequence[int]
) -> Iterator[ShownTrick]:
    totals = [0] * len(set(side_of))
    for trick in tricks:
        if trick.winner is not None:
            totals[side_of[trick.winner]] += trick.points
            plays = [
                Play(card, seats[seat], seat == trick.winner)
                for card, seat in zip(trick.cards, trick.seats, strict=True)
            ]
            yield ShownTrick(plays, seats[trick.winner], trick.points, tuple(totals))
