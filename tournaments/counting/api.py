"""The rules engine on its own: nothing here needs a token, and nothing is stored."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

import scoring
from scoring import VARIANTS, HouseRules, Problem, check_game, score_match
from scoring.card_games import BRISCOLA, CARD_GAMES, CardGame
from scoring.reader import game_called
from scoring.scopa import count_piles
from scoring.variants import NO_HOUSE_RULES
from tournaments.counting.friendly import LENGTHS, MOST_GAMES, coffee_payers, friendly_rules
from tournaments.counting.words import pile_lines
from tournaments.formats.sheets import SHEETS
from tournaments.models import Tournament
from tournaments.models.tournaments import game_titles
from tournaments.play.words.sheets import game_sentence
from tournaments.sheets.api import GameRecord
from tournaments.web.api.endpoints import ANYONE, Values, post
from tournaments.web.api.fields import Answer, Body, Boolean, Integer, Integers, Text, Texts
from tournaments.web.api.problems import ProblemSerializer
from tournaments.web.refusals import Reason, Refusal


class Rules(Body):
    variant = serializers.ChoiceField(Tournament.Variant.choices)
    pack = serializers.ChoiceField(
        Tournament.Pack.choices, default="italian", help_text="How messages name the cards."
    )
    trump_swap = Boolean(default=False)
    lowest_wins = Boolean(default=False)
    declarations = Boolean(default=True)
    napola = Boolean(default=False)


def _house(body: Values, game: CardGame, **more: Any) -> HouseRules:
    rules = {name: body[name] for name in ("trump_swap", "lowest_wins", "declarations", "napola")}
    return HouseRules(game=game.name, **rules, **more)


def _game_of(record: object) -> CardGame:
    named = record.get("game") if isinstance(record, dict) else None
    return game_called(named, NO_HOUSE_RULES) or BRISCOLA


class GameSoFar(Rules):
    game = GameRecord(help_text="A record with tricks. It may stop anywhere, even within a trick.")
    names = Texts(required=False, help_text="By side. With them, the answer has a `summary`.")
    players = Texts(required=False, help_text="By seat. With them, a revoke names its player.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        variant = VARIANTS[attrs["variant"]]
        sizes = (variant.sides, variant.sides + SHEETS[variant.name].spare_seats)
        if "names" in attrs and len(attrs["names"]) not in sizes:
            raise serializers.ValidationError({"names": _("Send one name for each side.")})
        if "players" in attrs and len(attrs["players"]) < variant.players:
            raise serializers.ValidationError({"players": _("Send one name for each seat.")})
        return attrs


class TrickSerializer(Answer):
    cards = Texts()
    seats = Integers(help_text="Who played each card.")
    winner = Integer(allow_null=True, help_text="A seat; null until it is taken.")
    points = Integer(help_text="In Tressette and Marafone, in thirds.")


class GameReplaySerializer(Answer):
    problems = ProblemSerializer(many=True)
    tricks = TrickSerializer(many=True, help_text="As far as the first faulty one.")
    points = Integers(help_text="By side; in chiamata, by seat.")
    parts = Integers(help_text="Like `points`, but in thirds where the game has them.")
    turn = Integer(allow_null=True, help_text="The seat that plays next.")
    cards_left = Texts()
    complete = Boolean(help_text="Every trick is there, and nothing is wrong.")
    summary = Text(allow_null=True, help_text="A complete game's result.")


@post("games/replay/", GameReplaySerializer, needs=ANYONE, body=GameSoFar)
def replay_game(request: Request, body: Values) -> Values:
    """Check a game as far as it has been played. Its faults are part of the answer."""
    played = _game_of(body["game"])
    variant, house = VARIANTS[body["variant"]], _house(body, played)
    names = body.get("names", ())
    replay = scoring.replay_game(body["game"], variant, house, sides=len(names) or None)
    faults, summary, points = replay.problems, None, replay.points
    if replay.complete:
        game = check_game(body["game"], variant, house, sides=len(names) or None)
        faults, points = game.problems, game.points or points
        summary = game_sentence(game, names, variant.name) if game.ok and names else None
    return vars(replay) | {
        "complete": replay.complete and not faults,
        "summary": summary,
        "points": points,
        "problems": _reasons(faults, played.pack(body["pack"]), body.get("players", ())),
    }


class OnePile(Rules):
    game = GameRecord(help_text="A record of Scopa or Scopone, with the first side's `pile`.")


class PileLineSerializer(Answer):
    point = Text(help_text="`cards`, `denari`, `settebello`, `primiera` or `napola`.")
    name = Text()
    sides = Texts(help_text="What each side has, in words.")
    taker = Integer(allow_null=True, help_text="A side; null for a tie.")


class PileCountSerializer(Answer):
    problems = ProblemSerializer(many=True)
    points = Integers(allow_null=True, help_text="By side; null if there are problems.")
    lines = PileLineSerializer(many=True)


@post("games/pile/", PileCountSerializer, needs=ANYONE, body=OnePile)
def count_pile(request: Request, body: Values) -> Values:
    """Score a deal from one side's pile, and say how. Its faults are part of the answer."""
    house = _house(body, _game_of(body["game"]))
    game = check_game(body["game"], VARIANTS[body["variant"]], house)
    faults = game.problems
    if game.ok and "pile" not in game.record:
        faults = (Problem("missing-field", {"field": "pile"}),)
    if faults:
        return {"problems": _reasons(faults, body["pack"]), "points": None, "lines": []}
    count = count_piles(game.record["pile"], napola=house.napola)
    return {"problems": [], "points": game.points, "lines": list(pile_lines(count))}


class FriendlySheet(Rules):
    game = serializers.ChoiceField(list(game_titles().items()), default=BRISCOLA.name)
    game_target = Integer(required=False, help_text="Without it, the game's usual one.")
    best_of = Integer(default=3, help_text="1, 3 or 5. Chiamata plays them all and adds up.")
    games = serializers.ListField(child=GameRecord(), max_length=MOST_GAMES)

    def validate_best_of(self, best_of: int) -> int:
        if best_of not in LENGTHS:
            raise serializers.ValidationError(_("A friendly is the best of 1, 3 or 5."))
        return best_of


class FriendlyScoreSerializer(Answer):
    over = Boolean()
    winner = Integer(allow_null=True, help_text="A side.")
    games_won = Integers(help_text="By side.")
    points = Integers(help_text="By side; null unless every game has them.", allow_null=True)
    scores = Integers(help_text="Chiamata's totals, by seat.", allow_null=True)
    owes_coffee = Integers(help_text="The sides in last place, once it is over.")


@post("games/friendly/", FriendlyScoreSerializer, needs=ANYONE, body=FriendlySheet)
def score_friendly(request: Request, body: Values) -> Values:
    """Score the whole sheet of a match outside any tournament."""
    game, variant = CARD_GAMES[body["game"]], VARIANTS[body["variant"]]
    house = _house(body, game, game_target=body.get("game_target") or game.usual_target)
    score = score_match(body["games"], (), variant, friendly_rules(body["best_of"]), house)
    if not score.ok:
        raise Refusal(*_reasons(score.problems, game.pack(body["pack"])))
    return vars(score) | {"owes_coffee": coffee_payers(score)}


def _reasons(faults: Iterable[Problem], pack: str, players: Sequence[str] = ()) -> list[Reason]:
    return [Reason.from_rule(fault, pack, players) for fault in faults]
