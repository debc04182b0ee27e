"""What can be checked from the figures alone: a deal's, a game's final score, a match's totals."""

from scoring.card_games import ANY_FIGURE, BRISCOLA
from scoring.problems import literal
from scoring.reader import Reader, is_whole

SCORES = range(10_000)  # of a game in which nobody goes below zero


def read_points(reader: Reader) -> tuple[int, ...] | None:
    """The record's points by side, if it has any and a deal could end so."""
    values = reader.list_of("points")
    if values is None:
        return None
    if len(values) != reader.sides:
        reader.report("points-count", count=len(values), expected=reader.sides)
        return None
    if not reader.game.total:
        return _unshared(reader, "points", reader.game.figures, deals=1)
    points = [total for value in values if (total := _read_total(reader, value)) is not None]
    return _possible(reader, points) if len(points) == len(values) else None


def read_caller_points(reader: Reader) -> int | None:
    if "caller_points" not in reader.fields:
        return None
    total = _read_total(reader, reader.fields["caller_points"])
    if total is None or not _possible(reader, [total, reader.game.total - total]):
        return None
    return total


def read_declared(reader: Reader) -> tuple[int, ...]:
    """By side. It is never inferred from the cards, since it must be announced."""
    nothing, game = (0,) * reader.sides, reader.game
    declared = "declared" in reader.fields and reader.by_side("declared", reader.sides, ANY_FIGURE)
    if not declared or not any(declared):
        return nothing
    if not (reader.house.declarations and game.declarations[-1]):
        reader.report("no-declarations")
    elif sum(declared) > game.declarations[-1] or any(n not in game.declarations for n in declared):
        reader.report("impossible-declarations", points=list(declared), name=game.name)
    return declared


def read_score(reader: Reader) -> tuple[int, ...] | None:
    """A whole game's final score, which the house's target must have ended."""
    game = reader.game
    allowed = SCORES if game.total or game.captures else ANY_FIGURE
    # A game that is not the house's own may be a free score, stored before it was declared.
    step = game.figures.step if game.name == reader.house.game else 1
    score = _stepped(reader, reader.by_side("score", reader.sides, allowed), step)
    return score if score and (not reader.target or _ends(reader, score, reader.target)) else None


def read_totals(reader: Reader, deals: int | None, target: int | None) -> tuple[int, ...] | None:
    """The final totals of a match of so many deals or games, or of one played to a target."""
    game = reader.game
    if not game.total or (reader.target and not target):
        allowed = SCORES if game.total or game.captures else ANY_FIGURE
        totals = _unshared(reader, "scores", allowed, deals or 1)
        if (
            totals
            and deals
            and reader.target
            and sum(totals) < deals * reader.target
            and min(totals) >= 0
            and (game.total or game.captures)
        ):
            reader.report("impossible-totals", points=list(totals), games=deals)
    elif totals := reader.by_side("scores", reader.sides, range(ANY_FIGURE.stop)):
        _check_shares(reader, totals, deals or max(sum(totals) // game.total, 1))
    if totals and target:
        _ends(reader, totals, target, may_be_level=True)
    return totals


def _check_shares(reader: Reader, totals: tuple[int, ...], deals: int) -> None:
    game = reader.game
    declared = sum(totals) - deals * game.total
    most_declared = game.declarations[-1] * deals if reader.house.declarations else 0
    step = game.declarations[1] if len(game.declarations) == 2 else 1
    sums = declared in game.declarations or (
        declared > game.declarations[-1] and not declared % step
    )
    if max(totals) > deals * game.total + most_declared:
        facts = {"value": max(totals), "games": deals, "expected": deals * game.total}
        reader.report("total-too-high", None, **facts)
    elif not (sums and declared <= most_declared):
        facts = {"total": sum(totals), "games": deals, "expected": deals * game.total}
        reader.report("totals-sum", None, points=list(totals), **facts)
    elif any(total < min(game.possible_points - {0}) for total in filter(None, totals)):
        reader.report("impossible-totals", points=list(totals), games=deals)


def _ends(reader: Reader, score: tuple[int, ...], target: int, may_be_level: bool = False) -> bool:
    game, (highest, second) = reader.game, sorted(score, reverse=True)[:2]
    most = game.most_in_a_deal(declaring=reader.house.declarations)
    if may_be_level and game.total:  # these are card points, and not marks
        most = max(most, game.total)
    if highest < target:
        reader.report("target-not-reached", points=list(score), target=target)
    elif highest == second and not may_be_level:
        reader.report("level-at-target", points=list(score))
    elif highest - max(second, target - 1) > most:
        reader.report("past-the-target", points=list(score), target=target)
    else:
        return True
    return False


def _unshared(reader: Reader, name: str, allowed: range, deals: int) -> tuple[int, ...] | None:
    """Figures that have no fixed sum."""
    game = reader.game
    figures = reader.by_side(name, reader.sides, range(allowed[0], allowed[-1] + 1))
    if figures and game.captures and sum(figures) < deals:
        reader.report("no-settebello", points=list(figures))
        return None
    return _stepped(reader, figures, game.figures.step)


def _stepped(reader: Reader, figures: tuple[int, ...] | None, step: int) -> tuple[int, ...] | None:
    wrong = [figure for figure in figures or () if figure % step]
    for figure in wrong:
        reader.report("not-a-multiple", value=figure, step=step, name=reader.game.name)
    return None if wrong else figures


def _named(reader: Reader) -> dict[str, str]:
    """For a message about a deal of any game but Briscola, where the deal is the game."""
    return {} if reader.game is BRISCOLA else {"name": reader.game.name}


def _read_total(reader: Reader, value: object) -> int | None:
    if not is_whole(value):
        reader.report("points-not-whole", value=literal(value))
    elif value < 0:
        reader.report("points-negative", value=literal(value))
    elif value > reader.game.total:
        facts = {"value": literal(value), "expected": reader.game.total}
        reader.report("points-too-high", None, **facts, **_named(reader))
    else:
        return value
    return None


def _possible(reader: Reader, points: list[int]) -> tuple[int, ...] | None:
    if sum(points) != reader.game.total:
        facts = {"points": points, "total": sum(points), "expected": reader.game.total}
        reader.report("points-total", None, **facts, **_named(reader))
    elif not reader.game.possible_points.issuperset(points):
        reader.report("impossible-points", points=points)
    else:
        return tuple(points)
    return None
