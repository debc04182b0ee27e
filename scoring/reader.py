"""Typed values out of an untrusted record, with a problem noted for each that is wrong."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeGuard

from scoring.card_games import BRISCOLA, CARD_GAMES, CardGame
from scoring.notation import PACKS, card_problem, parse_card
from scoring.problems import Problem, literal, shown
from scoring.variants import CARDS, NO_HOUSE_RULES, HouseRules, Variant

_LABELS = frozenset({"id", "variant", "pack"})
_OF_A_DEAL = frozenset({"points", "tricks"})


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def is_list(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, list | tuple)


class Reader:
    """Each method gives None for a value that is absent or wrong, so that checking can go on."""

    def __init__(
        self,
        record: Mapping[str, object],
        variant: Variant,
        sides: int | None,
        house: HouseRules = NO_HOUSE_RULES,
    ) -> None:
        self.variant, self.house = variant, house
        self.problems: list[Problem] = []
        # Null means "not stated", except that a null winner states a draw.
        self.fields = {k: v for k, v in record.items() if v is not None or k == "winner"}
        if self.fields.get("variant", variant.name) != variant.name:
            self.report("wrong-variant", value=shown(record["variant"]), expected=variant.name)
        self.game, self.pack = self._game(), self._pack()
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
        """Cards and card points are judged by the declared game that the record names, if any."""
        name = self.fields.get("game")
        if not (isinstance(name, str) and name in CARD_GAMES and self.fields.keys() & _OF_A_DEAL):
            return BRISCOLA
        del self.fields["game"]
        if self.variant.name not in CARD_GAMES[name].variants:
            self.report("variant-not-played", name=name, variant=self.variant.name)
        return CARD_GAMES[name]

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


def read_points(reader: Reader) -> tuple[int, ...] | None:
    """The record's points by side, if it has any and a game could end so."""
    values = reader.list_of("points")
    if values is None:
        return None
    if len(values) != reader.sides:
        reader.report("points-count", count=len(values), expected=reader.sides)
        return None
    points = [total for value in values if (total := _read_total(reader, value)) is not None]
    return _possible(reader, points) if len(points) == len(values) else None


def read_caller_points(reader: Reader) -> int | None:
    if "caller_points" not in reader.fields:
        return None
    total = _read_total(reader, reader.fields["caller_points"])
    if total is None or not _possible(reader, [total, reader.game.total - total]):
        return None
    return total


def _read_total(reader: Reader, value: object) -> int | None:
    if not is_whole(value):
        reader.report("points-not-whole", value=literal(value))
    elif value < 0:
        reader.report("points-negative", value=literal(value))
    elif value > reader.game.total:
        reader.report("points-too-high", value=literal(value), expected=reader.game.total)
    else:
        return value
    return None


def _possible(reader: Reader, points: list[int]) -> tuple[int, ...] | None:
    if sum(points) != reader.game.total:
        reader.report("points-total", points=points, total=sum(points), expected=reader.game.total)
    elif not reader.game.possible_points.issuperset(points):
        reader.report("impossible-points", points=points)
    else:
        return tuple(points)
    return None
