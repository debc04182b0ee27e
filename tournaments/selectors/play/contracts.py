"""A chiamata sheet as it is kept at the table: each contract, and the totals after it."""

from dataclasses import dataclass

from tournaments.selectors.play.matches import MatchCard


@dataclass(frozen=True)
class Contract:
    caller: str
    partner: str | None  # None for a call on one's own card
    bid: int
    points: int | None
    made: bool
    cappotto: bool
    sitting_out: str | None
    scores: list[tuple[int, int]]  # by seat: this game's, and the running total


def contracts(card: MatchCard) -> list[Contract]:
    names = card.side_names
    totals = [0] * len(names)
    played = []
    for game in card.score.games:
        if game.scores is None or game.partner is None:
            continue
        totals = [total + score for total, score in zip(totals, game.scores, strict=True)]
        caller, dealer = game.record["caller"], game.record.get("sitting_out")
        played.append(
            Contract(
                caller=names[caller],
                partner=None if game.partner == caller else names[game.partner],
                bid=game.record["bid"],
                points=game.record.get("caller_points"),
                made=game.scores[caller] > 0,
                cappotto=game.cappotto,
                sitting_out=None if dealer is None else names[dealer],
                scores=list(zip(game.scores, totals, strict=True)),
            )
        )
    return played
