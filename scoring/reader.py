"""Typed values out of an untrusted record, with a problem noted for each that is wrong."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeGuard

from scoring.card_games import BRISCOLA, CARD_GAMES, OTHER, CardGame
from scoring.notation import PACKS, card_problem, parse_card, parse_suit
from scoring.problems import Problem, literal, shown
from scoring.variants import CARDS, NO_HOUSE_RULES, SUITS, HouseRules, Variant

_LABELS = frozenset({"id", "variant", "pack"})
_OF_A_DEAL = frozenset({"points", "tricks", "pile"})


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def is_list(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, list | tuple)


def game_called(name: object, house: HouseRules) -> CardGame | None:
    """The declared game of that name, or the house's own "other"."""
    folded = name.strip().casefold() if isinstance(name, str) else None
    return (
        OTHER if folded and folded == house.game_name.casefold() else CARD_GAMES.get(folded or "")
    )


class Reader:
    """Each method gives None for a value that is absent or wrong, so that checking can go on."""

    def __init__(
        self,
        record: Mapping[str, object],
        variant: Variant,
        sides: int | None,
        house: HouseRules = NO_HOUSE_RULES,
        due: str = "",
    ) -> None:
        """`due` names the game whose turn it is, in a match of several."""
        self.variant, self.house = variant, house
        self.problems: list[Problem] = []
        # Null means "not stated", except that a null winner states a draw.
        self.fields = {k: v for k, v in record.items() if v is not None or k == "winner"}
        if self.fields.get("variant", variant.name) != variant.name:
            self.report("wrong-variant", value=shown(record["variant"]), expected=variant.name)
        # In a Briscola tournament, a stored deal of Briscola does not name its game.
        unnamed = house.game == BRISCOLA.name and self.fields.keys() & _OF_A_DEAL
        self.name = self.fields.pop("game", house.game if unnamed else due or house.game)
        self.game = self._game()
        self.pack = (pack := self._pack()) and self.game.pack(pack)
        # Among other games, Briscola is one deal that the higher score takes.
        follows_the_house = not (due and self.game is BRISCOLA)
        self.target = house.game_target if follows_the_house else None
        self.lowest_wins = house.lowest_wins and follows_the_house
        self.sides = variant.sides
        self.sitting_out: int | None = None
        chairs = variant.players
        if variant.is_chiamata:
            chairs = self.sides = sides or variant.players + ("sitting_out" in self.fields)
        self.chairs = self.seats = tuple(range(chairs))
        if variant.is_chiamata:
            self._seat_the_dealer_out()

    def report(self, code: str, trick: int | None = None, **params: Any) -> None:
        self.problems.append(Problem(code, params, trick=trick))

    def allow_only(self, names: Collection[str]) -> None:
        for name in self.fields:
            if name not in names and name not in _LABELS:
                self.report("unexpected-field", field=shown(name))

    def require(self, *names: str) -> None:
        for name in names:
            if name not in self.fields:
                self.report("missing-field", field=name)

    def side(self, name: str) -> int | None:
        value = self.fields.get(name)
        if value is None or (is_whole(value) and 0 <= value < self.sides):
            return value
        self.report("unknown-side", field=name, value=literal(value), count=self.sides)
        return None

    def seat(self, name: str) -> int | None:
        return self.seat_from(self.fields.get(name), name)

    def seat_from(self, value: object, name: str, trick: int | None = None) -> int | None:
        if value is None or (is_whole(value) and value in self.seats):
            return value
        if is_whole(value) and value == self.sitting_out:
            self.report("seat-sits-out", trick, field=name, seat=value)
        else:
            count = len(self.chairs)
            self.report("unknown-seat", trick, field=name, value=literal(value), count=count)
        return None

    def card(self, name: str) -> str | None:
        return self.card_from(self.fields[name]) if name in self.fields else None

    def suit(self, name: str) -> str | None:
        value = self.fields.get(name)
        suit = parse_suit(value, self.pack) if self.pack and isinstance(value, str) else value
        if isinstance(suit, str) and (suit in CARDS or suit in tuple(SUITS)):
            return suit[-1]
        if value is not None:
            self.report("unknown-suit", value=shown(value))
        return None

    def card_from(self, value: object, trick: int | None = None) -> str | None:
        card = parse_card(value, self.pack) if self.pack and isinstance(value, str) else value
        if not isinstance(card, str) or card not in CARDS:
            self.problems.append(card_problem(value, self.pack, trick))
        elif card not in self.variant.cards:
            self.report("card-not-in-play", trick, card=card)
        else:
            return card
        return None

    def list_of(self, name: str) -> Sequence[object] | None:
        value = self.fields.get(name)
        if value is None or is_list(value):
            return value
        self.report("not-a-list", field=name)
        return None

    def by_side(self, name: str, sides: int, allowed: range) -> tuple[int, ...] | None:
        """A whole number for each side."""
        self.require(name)
        values = self.list_of(name)
        if values is None:
            return None
        if len(values) != sides:
            self.report("figures-count", count=len(values), expected=sides)
            return None
        figures = []
        for value in values:
            if is_whole(value) and value in allowed:
                figures.append(value)
            else:
                limits = {"least": allowed[0], "most": allowed[-1]}
                self.report("invalid-figure", None, value=literal(value), **limits)
        return tuple(figures) if len(figures) == sides else None

    def _game(self) -> CardGame:
        """A final score may be of any game, but a deal is judged by declared rules."""
        game = game_called(self.name, self.house)
        if not self.fields.keys() & _OF_A_DEAL:
            return game or OTHER
        if game is None:
            self.report("unknown-game", value=shown(self.name), choices=", ".join(CARD_GAMES))
            return OTHER
        if self.variant.name not in game.variants:
            self.report("variant-not-played", name=game.name, variant=self.variant.name)
        return game

    def _pack(self) -> str | None:
        pack = self.fields.get("pack")
        if pack is None or (isinstance(pack, str) and pack in PACKS):
            return pack
        self.report("unknown-pack", value=shown(pack))
        return PACKS[0]  # the record is refused anyway; this spares a problem for every card

    def _seat_the_dealer_out(self) -> None:
        if len(self.chairs) > self.variant.players:
            if not self.fields.keys() & {"fault", "passed"}:  # these can precede the deal
                self.require("sitting_out")
            self.sitting_out = self.seat("sitting_out")
            self.seats = tuple(seat for seat in self.chairs if seat != self.sitting_out)
        elif "sitting_out" in self.fields:
            self.report("nobody-sits-out")
