"""Playing through a record's tricks, all of them or as far as they have been entered."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scoring.pack import Row, WrittenTricks, read_cards
from scoring.points import read_points
from scoring.problems import Problem
from scoring.reader import Reader
from scoring.variants import NO_HOUSE_RULES, HouseRules, Variant

TRICK_FIELDS = ("leader", "tricks", "trick_winners", "trick_leaders", "points")
NO_TRUMPS = "-"  # a suit that no card has


@dataclass(frozen=True)
class Trick:
    cards: tuple[str, ...]
    seats: tuple[int, ...]  # who played each card
    leader: int
    winner: int | None  # None while the trick is on the table
    points: int  # in the game's parts of a point, such as Tressette's thirds


@dataclass(frozen=True)
class Replay:
    """The game up to its first faulty trick. ``turn`` is None after that, and once it is over."""

    problems: tuple[Problem, ...] = ()
    tricks: tuple[Trick, ...] = ()
    points: tuple[int, ...] = ()  # by side; in chiamata, by seat
    turn: int | None = None
    cards_left: tuple[str, ...] = ()
    complete: bool = False
    parts: tuple[int, ...] = ()  # `points`, before each side drops its fraction

    @property
    def trick_winners(self) -> tuple[int, ...]:
        return tuple(trick.winner for trick in self.tricks if trick.winner is not None)


def replay_game(
    record: object,
    variant: Variant,
    house: HouseRules = NO_HOUSE_RULES,
    *,
    sides: int | None = None,
) -> Replay:
    """Replay a record that may stop anywhere, even in the middle of a trick.

    >>> from scoring.variants import VARIANTS
    >>> record = {"trump": "Cb", "leader": 0, "tricks": [["Ad", "2b"], ["3c"]]}
    >>> so_far = replay_game(record, VARIANTS["singles"])
    >>> so_far.points, so_far.turn, len(so_far.cards_left)
    ((0, 11), 0, 37)
    """
    if not isinstance(record, Mapping):
        return Replay((Problem("not-a-record"),))
    reader = Reader(record, variant, sides, house)
    if not reader.game.total:
        reader.report("unexpected-field", field="tricks")
        return Replay(tuple(reader.problems))
    return _play_through(reader, partial=True)[0]


def replay_whole(reader: Reader) -> tuple[Replay, dict[str, Any]] | None:
    """The game and its canonical record, or None if faults in its cards leave it unknown."""
    replay, trump = _play_through(reader, partial=False)
    stated = read_points(reader)
    if not replay.complete:
        return None
    if stated not in (None, replay.points):
        reader.report("wrong-points", stated=list(stated or ()), actual=list(replay.points))
    cards = [list(trick.cards) for trick in replay.tricks]
    return replay, {**trump, "leader": replay.tricks[0].leader, "tricks": cards}


def _play_through(reader: Reader, *, partial: bool) -> tuple[Replay, dict[str, Any]]:
    """The replay, and the field that set trumps. Problems are noted on the reader too."""
    variant = reader.variant
    trump_field = "called" if variant.is_chiamata else "trump"
    if reader.game.trumps == "none":
        trump: str | None = NO_TRUMPS
        stated = {}
    else:
        reader.require(trump_field)
        trump = reader.card(trump_field) if reader.game.trumps == "card" else reader.suit("trump")
        stated = {trump_field: trump}
    reader.require("leader")
    leader = reader.seat("leader")
    face_up = trump if reader.game.trumps == "card" and not variant.is_chiamata else None
    first_problem = len(reader.problems)
    written = read_cards(reader, face_up, partial=partial)
    faulty = {problem.trick for problem in reader.problems[first_problem:]}
    # Seats can only be followed round the table once it is known who is playing.
    seated = len(reader.seats) == variant.players
    positions = [
        written.winning_position(reader.game, row, trump[-1])
        if trump and seated and len(row) == variant.players
        else None
        for row in written.rows
    ]
    _check_stated_seats(reader, leader, positions)
    if face_up and not reader.house.trump_swap:
        _check_face_up(reader, face_up, written, positions, partial=partial)

    tricks: tuple[Trick, ...] = ()
    turn = None
    if leader is not None and trump and seated:
        rows = written.rows[: variant.tricks]
        tricks = tuple(_sound_tricks(reader, leader, rows, positions, faulty))
        turn = _turn(reader.seats, leader, tricks) if len(tricks) == len(written.rows) else None
    if reader.game.follows_suit:
        _check_suits_followed(reader, tricks)
    points = [0] * reader.sides
    for trick in tricks:
        if trick.winner is not None:
            points[variant.side_of(trick.winner)] += trick.points
    complete = len(tricks) == len(written.rows) == variant.tricks and tricks[-1].winner is not None
    replay = Replay(
        problems=tuple(reader.problems),
        tricks=tricks,
        points=tuple(own // reader.game.parts for own in points),
        parts=tuple(points),
        turn=None if complete else turn,
        cards_left=written.unseen,
        complete=complete,
    )
    return replay, stated


def _after(seats: Sequence[int], seat: int, steps: int) -> int:
    return seats[(seats.index(seat) + steps) % len(seats)]


def _turn(seats: Sequence[int], leader: int, tricks: Sequence[Trick]) -> int:
    if not tricks:
        return leader
    last = tricks[-1]
    return _after(seats, last.leader, len(last.cards)) if last.winner is None else last.winner


def _sound_tricks(
    reader: Reader,
    leader: int,
    rows: Sequence[Row],
    positions: Sequence[int | None],
    faulty: set[int | None],
) -> Iterator[Trick]:
    seats = reader.seats
    for number, (row, position) in enumerate(zip(rows, positions, strict=False), 1):
        if number in faulty:
            return
        cards = tuple(filter(None, row))
        played_by = tuple(_after(seats, leader, place) for place in range(len(cards)))
        winner = None if position is None else played_by[position]
        if winner is None and len(cards) == len(seats):
            return  # it holds a card that is repeated later
        is_last = number == reader.variant.tricks and winner is not None
        worth = reader.game.parts_of(cards) + is_last * reader.game.last_trick
        yield Trick(cards, played_by, leader, winner, worth)
        if winner is None:
            return
        leader = winner


def _check_suits_followed(reader: Reader, tricks: Sequence[Trick]) -> None:
    """With no stock to draw from, a card that is played later was already in the hand."""
    last_draw = reader.variant.tricks - reader.game.hand
    not_followed: dict[tuple[int, str], int] = {}  # the first such trick, by seat and suit
    for number, trick in enumerate(tricks[last_draw:], last_draw + 1):
        led = trick.cards[0][1]
        for seat, card in zip(trick.seats, trick.cards, strict=True):
            if earlier := not_followed.pop((seat, card[1]), None):
                reader.report("revoke", number, seat=seat, card=card, first_trick=earlier)
            if card[1] != led:
                not_followed.setdefault((seat, led), number)


def _stated_seats(reader: Reader, name: str, count: int) -> list[int | None]:
    values = reader.list_of(name)
    if values is not None and len(values) != count:
        reader.report("seat-list-length", field=name, count=len(values), expected=count)
        values = None
    if values is None:
        return [None] * count
    return [reader.seat_from(value, name, number) for number, value in enumerate(values, 1)]


def _check_stated_seats(reader: Reader, seat: int | None, positions: Sequence[int | None]) -> None:
    """Follow the lead from trick to trick, comparing it with what the record says."""
    seats = reader.seats
    leaders = _stated_seats(reader, "trick_leaders", len(positions))
    winners = _stated_seats(reader, "trick_winners", len(positions))
    claims: list[tuple[int, Problem]] = []  # each with how many seats it is out by
    for number, (leader, position, winner) in enumerate(
        zip(leaders, positions, winners, strict=True), 1
    ):
        for is_winner, stated, steps in ((False, leader, 0), (True, winner, position)):
            if seat is None or steps is None:
                seat = stated  # past an unreadable trick, take the record's word
                continue
            seat = _after(seats, seat, steps)
            if stated is not None:
                params = {"stated_seat": stated, "seat": seat}
                problem = (
                    Problem("wrong-trick-winner", params, trick=number)
                    if is_winner
                    else Problem("wrong-leader", params, trick=number)
                )
                claims.append(((seats.index(stated) - seats.index(seat)) % len(seats), problem))
    # A slip that the table then followed to the end of the game is one fault, not many.
    while len(claims) > 1 and claims[-1][0] == claims[-2][0]:
        claims.pop()
    reader.problems += [problem for out_by, problem in claims if out_by]


def _check_face_up(
    reader: Reader,
    card: str,
    written: WrittenTricks,
    positions: Sequence[int | None],
    *,
    partial: bool,
) -> None:
    """It is drawn last: by the seat just before the one that leads the last three tricks."""
    variant, rows = reader.variant, written.rows
    number = next((number for number, row in enumerate(rows, 1) if card in row), None)
    if number is None or card in written.doubtful or len(rows) > variant.tricks:
        return
    last_draw = variant.tricks - reader.game.hand
    left_out = 0 if partial else variant.tricks - len(rows)  # these could belong anywhere
    if number + left_out <= last_draw:
        reader.report("face-up-too-early", number, card=card, earliest=last_draw + 1)
        return
    row, since = rows[number - 1], positions[last_draw : number - 1]
    misshapen = len(row) != variant.players and not (partial and number == len(rows))
    if left_out or misshapen or None in since:
        return
    expected = (-1 - sum(filter(None, since))) % variant.players
    if row.index(card) != expected:
        place = row.index(card) + 1
        reader.report("face-up-wrong-seat", number, card=card, place=place, expected=expected + 1)
