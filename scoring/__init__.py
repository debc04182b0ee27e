"""The rules of Briscola, in plain Python: cards, games and matches."""

from scoring.game import Game
from scoring.match import MatchRules, MatchScore, score_match
from scoring.notation import parse_card, read_tricks, write_tricks
from scoring.problems import Problem
from scoring.records import check_game
from scoring.replay import Replay, Trick, replay_game
from scoring.variants import VARIANTS, HouseRules, Variant

__all__ = [
    "VARIANTS",
    "Game",
    "HouseRules",
    "MatchRules",
    "MatchScore",
    "Problem",
    "Replay",
    "Trick",
    "Variant",
    "check_game",
    "parse_card",
    "read_tricks",
    "replay_game",
    "score_match",
    "write_tricks",
]
