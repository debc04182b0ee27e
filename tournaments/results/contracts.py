"""A chiamata sheet as it is kept at the table: each deal, and the totals after it."""

from dataclasses import dataclass

from scoring.game import Game
from tournaments.play.matches.cards import MatchCard
from tournaments.play.words.sheets import game_sentence


@dataclass(frozen=True)
class Contract:
    caller: str
    partner: str | None  # None for a call on one's own card
    bid: int
    points: int | None
    made: bool


@dataclass(frozen=True)
class Deal:
    game: Game
    number: int | None  # None unless it uses up one of the match's deals
    contract: Contract | None  # None for a fault, a deal that everyone passed, or the totals
    sentence: str
    sitting_out: str | None
    scores: list[tuple[int, int]]  # by seat: this deal's, and the running total


def deals(card: MatchCard) -> list[Deal]:
    if not card.score.scores or not card.sheet.single_games:
        return []
    names = card.side_names
    totals, count, played = [0] * len(names), 0, []
    for game in card.score.games:
        scores = game.scores or [
            new - old for new, old in zip(game.totals or totals, totals, strict=True)
        ]
        totals = [total + score for total, score in zip(totals, scores, strict=True)]
        counts = not (game.dealt_again or game.totals)
        count += counts
        dealer = game.record.get("sitting_out")
        played.append(
            Deal(
                game=game,
                number=count if counts else None,
                contract=_contract(game, names),
                sentence=game_sentence(game, names, card.match.stage.tournament.variant),
                sitting_out=None if dealer is None else names[dealer],
                scores=list(zip(scores, totals, strict=True)),
            )
        )
    return played


def _contract(game: Game, names: list[str]) -> Contract | None:
    if game.partner is None:
        return None
    caller = game.record["caller"]
    return Contract(
        caller=names[caller],
        partner=None if game.partner == caller else names[game.partner],
        bid=game.record["bid"],
        points=game.record.get("caller_points"),
        made=game.made_by is not None,
    )
