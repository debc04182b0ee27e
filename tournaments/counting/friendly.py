"""A match outside any tournament. Nothing is stored: its address holds the whole of it."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.core.signing import Signer

from scoring import VARIANTS, HouseRules, MatchRules, MatchScore, Variant, score_match
from scoring.card_games import BRISCOLA, CARD_GAMES, CardGame
from tournaments.models import Player, User
from tournaments.names.matching import alphabetical
from tournaments.play.words.matches import length_name
from tournaments.play.words.sheets import entry_sentences, match_sentence
from tournaments.web.rule_words import listed, score_line

LENGTHS = (1, 3, 5)
MOST_GAMES = 60  # above five games of many deals each; it keeps the address short
_SALT = "friendly"


def friendly_rules(best_of: int) -> MatchRules:
    return MatchRules(best_of=best_of, needs_winner=True)


def coffee_payers(score: MatchScore) -> list[int]:
    """The sides in last place; nobody until the match is over."""
    last = max(filter(None, score.places), default=None)
    return [side for side, place in enumerate(score.places) if place == last]


def side_names(variant: Variant, seats: Sequence[str]) -> list[str]:
    count = len({variant.side_of(seat) for seat in range(len(seats))})
    return [" / ".join(seats[side::count]) for side in range(count)]


def suggested_names(user: User) -> list[str]:
    players = Player.objects.filter(club__memberships__user=user)
    return sorted(set(players.values_list("name", flat=True)), key=alphabetical)


class FriendlySide(NamedTuple):
    name: str
    total: int  # games won; in chiamata, the score
    won: bool


@dataclass(frozen=True)
class Friendly:
    variant: str
    pack: str
    best_of: int
    trump_swap: bool
    seat_names: Sequence[str]
    games: Sequence[Any] = ()
    game: str = BRISCOLA.name
    game_target: int | None = None
    lowest_wins: bool = False
    napola: bool = False

    @classmethod
    def from_token(cls, token: str) -> Self:
        """Raises BadSignature for a token that was cut short or altered."""
        return cls(*Signer(salt=_SALT).unsign_object(token))

    @property
    def token(self) -> str:
        return Signer(salt=_SALT).sign_object(astuple(self), compress=True)

    def with_games(self, games: Sequence[Any]) -> Self:
        return replace(self, games=games)

    @property
    def house(self) -> HouseRules:
        rules = ("trump_swap", "game", "game_target", "lowest_wins", "napola")
        return HouseRules(**{name: getattr(self, name) for name in rules})

    @property
    def card_game(self) -> CardGame:
        return CARD_GAMES[self.game]

    @property
    def side_names(self) -> list[str]:
        return side_names(VARIANTS[self.variant], self.seat_names)

    @cached_property
    def score(self) -> MatchScore:
        variant, rules = VARIANTS[self.variant], friendly_rules(self.best_of)
        return score_match(self.games, (), variant, rules, self.house, sides=len(self.side_names))

    @property
    def sides(self) -> list[FriendlySide]:
        totals = self.score.scores or self.score.games_won
        return [
            FriendlySide(name, totals[side], side == self.score.winner)
            for side, name in enumerate(self.side_names)
        ]

    @property
    def length_name(self) -> str:
        # The scores of contracts add up, so such a match never stops early.
        games = self.best_of
        rules = MatchRules(games=games) if self.score.scores else friendly_rules(games)
        return length_name(rules, self.variant)

    @property
    def entries(self) -> list[str]:
        return entry_sentences(self.score, self.side_names, self.variant, time_called=False)

    @property
    def running(self) -> str:
        return score_line(self.score.running or ())

    @property
    def verdict(self) -> str:
        return match_sentence(self.score, self.side_names)

    @property
    def needs_decider(self) -> bool:
        played = self.score.played if self.game_target else len(self.games)
        return played >= self.best_of and not self.score.over

    @property
    def coffee_names(self) -> str:
        return listed(self.owing_coffee)

    @property
    def owing_coffee(self) -> list[str]:
        variant, payers = VARIANTS[self.variant], coffee_payers(self.score)
        return [
            name for seat, name in enumerate(self.seat_names) if variant.side_of(seat) in payers
        ]
