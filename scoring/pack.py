"""Checks on the cards of a record: one for each player in a trick, and each of the pack once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.card_games import CardGame
from scoring.reader import Reader, is_list
from scoring.variants import CARDS, TWOS, Variant

Row = tuple[str | None, ...]  # a trick as written, with None for what is not a card


@dataclass(frozen=True)
class WrittenTricks:
    rows: tuple[Row, ...]
    unseen: tuple[str, ...]  # the cards that belong in the game and are in no trick
    doubtful: frozenset[str | None]  # what may stand in the place of one of those

    def winning_position(self, game: CardGame, row: Row, trumps: str) -> int | None:
        """Which card takes a full trick, if every way of correcting it gives the same one."""
        suspects = [place for place, card in enumerate(row) if card in self.doubtful]
        if len(suspects) > 1:
            return None
        readings = [row] + [
            (*row[:place], card, *row[place + 1 :]) for place in suspects for card in self.unseen
        ]
        positions = {
            game.winning_position([card for card in reading if card], trumps)
            for reading in readings
            if all(reading)
        }
        return positions.pop() if len(positions) == 1 else None


def read_cards(reader: Reader, face_up: str | None, *, partial: bool) -> WrittenTricks:
    """``partial`` allows a game that is still being entered."""
    variant = reader.variant
    first_problem = len(reader.problems)
    written = reader.list_of("tricks")
    if written is None:
        return WrittenTricks((), variant.cards, frozenset())
    count = len(written)
    if count > variant.tricks:
        reader.report("too-many-tricks", count=count, expected=variant.tricks)
    elif count < variant.tricks and not partial:
        reader.report("incomplete", count=count, expected=variant.tricks)
    open_trick = count if partial or count < variant.tricks else None
    rows = tuple(
        _read_row(reader, trick, number, may_be_short=number == open_trick)
        for number, trick in enumerate(written[: len(CARDS)], 1)
    )
    doubtful = {None, *_check_duplicates(reader, rows), *_check_twos(reader, rows, face_up)}
    unseen = _unseen(variant, rows, face_up)
    if count == variant.tricks and unseen and (not partial or len(rows[-1]) >= variant.players):
        _suggest(reader, first_problem, unseen)
    return WrittenTricks(rows, unseen, frozenset(doubtful))


def _read_row(reader: Reader, trick: object, number: int, *, may_be_short: bool) -> Row:
    players = reader.variant.players
    if not is_list(trick):
        reader.report("not-a-trick", number)
        return ()
    if len(trick) > players or (len(trick) < players and not may_be_short):
        reader.report("trick-size", number, count=len(trick), expected=players)
    return tuple(reader.card_from(value, number) for value in trick[: len(CARDS)])


def _check_duplicates(reader: Reader, rows: Sequence[Row]) -> set[str]:
    first_seen: dict[str, int] = {}
    repeated = set()
    for number, row in enumerate(rows, 1):
        for card in filter(None, row):
            if card not in first_seen:
                first_seen[card] = number
                continue
            repeated.add(card)
            reader.report("duplicate-card", number, card=card, first_trick=first_seen[card])
    return repeated


def _check_twos(reader: Reader, rows: Sequence[Row], face_up: str | None) -> set[str]:
    """In three-hand any 2 may be the one left out, but for the face-up card."""
    twos = TWOS & {face_up}
    for number, row in enumerate(rows, 1):
        twos |= TWOS.intersection(row)
        if len(twos) > reader.variant.twos_in_play:
            reader.report("too-many-twos", number)
            return set(twos)
    return set()


def _unseen(variant: Variant, rows: Sequence[Row], face_up: str | None) -> tuple[str, ...]:
    seen = {card for row in rows for card in row}
    twos_known = len(TWOS & {*seen, face_up}) >= variant.twos_in_play
    return tuple(
        card
        for card in variant.cards
        if card not in seen and (card == face_up or card not in TWOS or not twos_known)
    )


def _suggest(reader: Reader, first_problem: int, unseen: Sequence[str]) -> None:
    """Once every trick is written, the cards that never appear are the likely correction."""
    reader.problems[first_problem:] = [
        replace(problem, params={**problem.params, "missing": list(unseen)})
        for problem in reader.problems[first_problem:]
    ]
