"""The rules engine on its own: nothing here needs a token, and nothing is stored."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

import scoring
from scoring import VARIANTS, HouseRules, Problem, check_game, score_match
from tournaments.counting.friendly import LENGTHS, MOST_GAMES, coffee_payers, friendly_rules
from tournaments.formats.sheets import SHEETS
from tournaments.models import Tournament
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


class GameSoFar(Rules):
    game = GameRecord(help_text="A record with tricks. It may stop anywhere, even within a trick.")
    names = Texts(required=False, help_text="By side. With them, the answer has a `summary`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        variant = VARIANTS[attrs["variant"]]
        sizes = (variant.sides, variant.sides + SHEETS[variant.name].spare_seats)
        if "names" in attrs and len(attrs["names"]) not in sizes:
            raise serializers.ValidationError({"names": _("Send one name for each side.")})
        return attrs


class TrickSerializer(Answer):
    cards = Texts()
    seats = Integers(help_text="Who played each card.")
    winner = Integer(allow_null=True, help_text="A seat; null until it is taken.")
    points = Integer()


class GameReplaySerializer(Answer):
    problems = ProblemSerializer(many=True)
    tricks = TrickSerializer(many=True, help_text="As far as the first faulty one.")
    points = Integers(help_text="By side; in chiamata, by seat.")
    turn = Integer(allow_null=True, help_text="The seat that plays next.")
    cards_left = Texts()
    complete = Boolean(help_text="Every trick is there, and nothing is wrong.")
    summary = Text(allow_null=True, help_text="A complete game's result.")


@post("games/replay/", GameReplaySerializer, needs=ANYONE, body=GameSoFar)
def replay_game(request: Request, body: Values) -> Values:
    """Check a game as far as it has been played. Its faults are part of the answer."""
    variant, house = VARIANTS[body["variant"]], HouseRules(trump_swap=body["trump_swap"])
    names = body.get("names", ())
    replay = scoring.replay_game(body["game"], variant, house, sides=len(names) or None)
    faults, summary = replay.problems, None
    if replay.complete:
        game = check_game(body["game"], variant, house, sides=len(names) or None)
        faults = game.problems
        summary = game_sentence(game, names, variant.name) if game.ok and names else None
    return vars(replay) | {
        "complete": replay.complete and not faults,
        "summary": summary,
        "problems": _reasons(faults, body["pack"]),
    }


class FriendlySheet(Rules):
    best_of = Integer(default=3, help_text="3 or 5. Chiamata plays them all and adds up.")
    games = serializers.ListField(child=GameRecord(), max_length=MOST_GAMES)

    def validate_best_of(self, best_of: int) -> int:
        if best_of not in LENGTHS:
            raise serializers.ValidationError(_("A friendly is the best of 3 or of 5."))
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
    variant, house = VARIANTS[body["variant"]], HouseRules(trump_swap=body["trump_swap"])
    score = score_match(body["games"], (), variant, friendly_rules(body["best_of"]), house)
    if not score.ok:
        raise Refusal(*_reasons(score.problems, body["pack"]))
    return vars(score) | {"owes_coffee": coffee_payers(score)}


def _reasons(faults: Iterable[Problem], pack: str) -> list[Reason]:
    return [Reason.from_rule(fault, pack) for fault in faults]
