"""What ends a match, for a browser that cannot wait to be told. `match-end.js` reads it."""

import json
from collections.abc import Mapping

from scoring.card_games import BRISCOLA
from scoring.game import Game
from tournaments.models import Tournament
from tournaments.play.matches.cards import MatchCard
from tournaments.play.matches.sheets import match_rules, shows_points, sum_of_totals, takes_totals


def match_end(card: MatchCard) -> str:
    rules, sides, hand_in = match_rules(card.match), len(card.sides), card.hand_in
    adds_up = bool(card.score.scores) or rules.adds_up(sides)
    longest = rules.games or rules.best_of or 1
    entries = [_entry(card, game, rules.replays_patta(sides)) for game in card.score.games]
    if card.sheet.forfeit or card.sheet.time_called:
        entries.append({"closes": True})
    facts = {
        "entries": entries,
        "sides": sides,
        # By the number of games played. The last stands for any higher number.
        "leads": [rules.lead_to_end(played, adds_up=adds_up) for played in range(longest + 1)],
        "target": rules.target or 0,
        "onPoints": rules.is_on_points(sides),
        "showsPoints": shows_points(card.match),
        "takesTotals": takes_totals(card.match) and not card.score.scores,
        "totalsComeFirst": card.totals_come_first,
        "sumOfTotals": sum_of_totals(card.match),
        "signed": card.match.stage.tournament.card_game.goes_below_zero,
        "pattaCounts": not rules.replays_patta(sides),
        "passCounts": card.match.stage.tournament.all_pass == Tournament.AllPass.COUNTED,
        "turns": [_turn(card, played) for played in range(len(hand_in.game_names) or 1)],
    }
    return json.dumps(_stated(facts), separators=(",", ":"))


def _entry(card: MatchCard, game: Game, replays_patta: bool) -> dict[str, object]:
    is_contract = bool(card.score.scores)
    entry = {
        "winner": None if is_contract else game.winner,
        "points": game.points or (game.marks if game.name != BRISCOLA.name else None),
        "towards": game.running and game.towards,
        "line": game.games_won,
        "totals": None if is_contract else game.totals,
        "closes": is_contract and bool(game.totals),
        "counts": not (game.dealt_again or (game.patta and replays_patta)),
    }
    return _stated(entry)


def _turn(card: MatchCard, played: int) -> dict[str, object]:
    """The game that follows so many."""
    hand_in, house = card.hand_in, card.house
    game, is_free = hand_in.deal_of(played), bool(hand_in.free_game(played))
    is_briscola = game is BRISCOLA and not is_free
    turn = {
        "name": hand_in.game_name(played) if hand_in.game_names else None,
        "isFree": is_free,
        "isBriscola": is_briscola,
        "total": game.total,
        "target": None if is_briscola or card.match.stage.target else house.game_target,
        "lowest": house.lowest_wins and not (is_briscola and hand_in.game_names),
        "marks": game.marks or None,
        "allTricks": game.marks_for_all_tricks or None,
    }
    return _stated(turn)


def _stated(facts: Mapping[str, object]) -> dict[str, object]:
    """Every table's card carries these, so what is false or absent is left out."""
    return {name: fact for name, fact in facts.items() if fact is not None and fact is not False}
