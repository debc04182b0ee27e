"""Chiamata: a caller and a secret partner play for a bid against the rest."""

from typing import Any

from scoring.card_games import BRISCOLA
from scoring.game import Game
from scoring.points import read_caller_points
from scoring.problems import literal
from scoring.reader import Reader, is_whole
from scoring.replay import TRICK_FIELDS, replay_whole

LOWEST_BID, HIGHEST_BID = BRISCOLA.total // 2 + 1, BRISCOLA.total
BIDS = range(LOWEST_BID, HIGHEST_BID + 1)
LARGEST_MULTIPLIER = 20
_CONTRACT = (
    *("caller", "partner", "called", "bid", "caller_points", "made"),
    *("sitting_out", "multiplier"),
)


def check_fault(reader: Reader) -> Game:
    """The seat at fault gives 1 to each other player."""
    reader.allow_only(("fault", "sitting_out"))
    seat = reader.seat("fault")
    if seat is None:
        return Game()
    record = _stated(fault=seat, sitting_out=reader.sitting_out)
    return Game(record=record, scores=_scores(reader, seat, seat, -1), fault=seat, dealt_again=True)


def check_pass(reader: Reader) -> Game:
    reader.allow_only(("passed", "sitting_out"))
    if reader.fields["passed"] is not True:
        reader.report("invalid-passed", value=literal(reader.fields["passed"]))
    return Game(
        record=_stated(passed=True, sitting_out=reader.sitting_out),
        scores=(0,) * reader.sides,
        passed=True,
        dealt_again=reader.house.all_pass != "counted",
        doubles_next=reader.house.all_pass == "doubled",
    )


def check_contract(reader: Reader) -> Game:
    has_tricks, multiplier = "tricks" in reader.fields, _read_multiplier(reader)
    reader.allow_only((*_CONTRACT, *TRICK_FIELDS) if has_tricks else _CONTRACT)
    reader.require("caller")
    caller, partner = reader.seat("caller"), reader.seat("partner")
    bid, points, made = _read_bid(reader), read_caller_points(reader), _read_made(reader)
    trick_winners = None
    if has_tricks:
        played = replay_whole(reader)
        if played is None:
            return Game()
        replay, detail = played
        trick_winners, called = replay.trick_winners, detail["called"]
        holder = next(t.seats[t.cards.index(called)] for t in replay.tricks if called in t.cards)
        if partner not in (None, holder):
            reader.report("wrong-partner", card=called, stated_seat=partner, seat=holder)
        partner = holder
        if caller is not None:
            taken = sum(replay.points[seat] for seat in {caller, partner})
            if points not in (None, taken):
                reader.report("wrong-caller-points", stated=points, actual=taken)
            points = taken
    else:
        reader.require("partner")
        if "made" not in reader.fields:
            reader.require("caller_points")
        detail = _stated(
            partner=partner,
            called=reader.card("called"),
            caller_points=points,
            made=made if points is None else None,
        )
    if points is not None and bid is not None:
        if made not in (None, points >= bid):
            reader.report("wrong-made", actual=points, bid=bid)
        made = points >= bid
    if reader.problems or caller is None or partner is None or bid is None:
        return Game()

    needs_every_point = BRISCOLA.possible_points.isdisjoint(range(bid, BRISCOLA.total))
    cappotto = points in (0, BRISCOLA.total) or bool(made and needs_every_point)
    stake = reader.house.stake(bid, cappotto) * multiplier
    detail |= {"multiplier": multiplier} if multiplier > 1 else {}
    return Game(
        record=_stated(caller=caller, bid=bid, sitting_out=reader.sitting_out) | detail,
        scores=_scores(reader, caller, partner, stake if made else -stake),
        partner=partner,
        trick_winners=trick_winners,
        cappotto=cappotto,
        multiplier=stake,
        caller_points=points,
    )


def _scores(reader: Reader, caller: int, partner: int, stake: int) -> tuple[int, ...]:
    """Each opponent pays the stake, the partner takes one, and the caller takes the rest."""
    scores = [-stake if seat in reader.seats else 0 for seat in reader.chairs]
    scores[partner] = stake
    scores[caller] = 0
    scores[caller] = -sum(scores)
    return tuple(scores)


def _read_bid(reader: Reader) -> int | None:
    bid = reader.fields.get("bid", LOWEST_BID)  # an auction won on ranks names no points
    if is_whole(bid) and bid in BIDS:
        return bid
    reader.report("invalid-bid", value=literal(bid))
    return None


def _read_multiplier(reader: Reader) -> int:
    multiplier = reader.fields.get("multiplier", 1)
    if is_whole(multiplier) and 1 <= multiplier <= LARGEST_MULTIPLIER:
        return multiplier
    reader.report("invalid-multiplier", value=literal(multiplier), most=LARGEST_MULTIPLIER)
    return 1


def _read_made(reader: Reader) -> bool | None:
    made = reader.fields.get("made")
    if made is None or isinstance(made, bool):
        return made
    reader.report("invalid-made", value=literal(made))
    return None


def _stated(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
