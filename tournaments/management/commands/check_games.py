"""Check a file of game records against the rules. Needs no database."""

import io
import json
import re
import sys
from argparse import ArgumentParser
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext, pgettext

from scoring import VARIANTS, Game, HouseRules, Problem, check_game
from scoring.card_games import BRISCOLA
from scoring.problems import shown
from scoring.reader import game_called
from scoring.variants import NO_HOUSE_RULES
from tournaments.management import console
from tournaments.web.files import decode
from tournaments.web.rule_words import describe_rule, score_line

SOME_INVALID, UNREADABLE = 1, 2


@dataclass(frozen=True)
class Verdict:
    line: int
    game: Game
    id: str | int | None = None
    pack: str = "italian"


class Command(console.Command):
    help = (
        "Check game records in JSON Lines. "
        "Exits with 0 if all are valid, 1 if some are not, 2 if the file cannot be read."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="one game a line; - is standard input")
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each")

    def handle(self, *args: Any, **options: Any) -> None:
        total = invalid = 0
        # Not splitlines(), which also breaks at characters that a JSON string may hold.
        for number, line in enumerate(io.StringIO(_read(options["file"]), newline=None), 1):
            # Files joined end to end keep their byte order marks.
            if text := line.lstrip("\ufeff").strip():
                verdict = _judge(number, text)
                total += 1
                invalid += not verdict.game.ok
                self._say(json.dumps(_as_json(verdict)) if options["json"] else _as_text(verdict))
        if not options["json"]:
            summary = gettext("Games checked: %(total)s. Not valid: %(invalid)s.")
            self._say(summary % {"total": total, "invalid": invalid})
        if invalid:
            sys.exit(SOME_INVALID)

    def _say(self, text: str) -> None:
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _read(name: str) -> str:
    try:
        text = decode(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
    except OSError as error:
        reason = error.strerror
    else:
        if text is None or "\0" in text:
            reason = gettext("it is not a text file")
        elif not (content := text.replace("\ufeff", "").strip()):
            reason = gettext("it holds no games")
        elif _is_one_document(content):
            reason = gettext("it is one JSON document. Write each game on a line of its own")
        else:
            return text
    message = gettext("Cannot read %(file)s: %(reason)s") % {"file": name, "reason": reason}
    raise CommandError(message, returncode=UNREADABLE)


def _is_one_document(text: str) -> bool:
    """Such as an array of games, or one game spread over several lines."""
    try:
        whole = json.loads(text)
    except (RecursionError, ValueError):
        return False
    holds_games = isinstance(whole, list) and any(isinstance(one, dict) for one in whole)
    return holds_games or len(re.split("[\r\n]", text)) > 1


def _judge(line: int, text: str) -> Verdict:
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        return Verdict(line, Game((Problem("not-json", {"column": error.colno}),)))
    except (RecursionError, ValueError):
        return Verdict(line, Game((Problem("oversized-json"),)))
    if not isinstance(record, dict):
        return Verdict(line, Game((Problem("not-a-record"),)))
    name, label = record.get("variant"), record.get("id")
    played = game_called(record.get("game"), NO_HOUSE_RULES) or BRISCOLA
    if name is None:
        game = Game((Problem("missing-field", {"field": "variant"}),))
    elif isinstance(name, str) and name in VARIANTS:
        game = check_game(record, VARIANTS[name], HouseRules(game=played.name))
    else:
        params = {"value": shown(name), "choices": ", ".join(VARIANTS)}
        game = Game((Problem("unknown-variant", params),))
    if not isinstance(label, str | int | None):
        label = shown(label)
    pack = "french" if record.get("pack") == "french" else "italian"
    return Verdict(line, game, label, played.pack(pack))


def _as_json(verdict: Verdict) -> dict[str, Any]:
    game = verdict.game
    answer: dict[str, Any] = {"id": verdict.id, "ok": game.ok}
    if not game.ok:
        return answer | {"problems": [_problem_json(verdict, each) for each in game.problems]}
    if game.scores:
        answer |= {"scores": game.scores, "partner": game.partner}
    else:
        answer |= {"points": game.points, "winner": game.winner}
    return answer | ({"trick_winners": game.trick_winners} if game.trick_winners else {})


def _problem_json(verdict: Verdict, problem: Problem) -> dict[str, Any]:
    message = describe_rule(problem, verdict.pack)
    if verdict.id is None:
        place = {"line": verdict.line, "sentence": message}
        message = gettext("Line %(line)s: %(sentence)s") % place
    where = {"trick": problem.trick} if problem.trick else {}
    return {
        "code": problem.code,
        **where,
        "message": message,
        "line": verdict.line,
        **problem.params,
    }


def _as_text(verdict: Verdict) -> str:
    heading = gettext("Line %(line)s") % {"line": verdict.line}
    if verdict.id is not None:
        heading += f" ({shown(verdict.id)})"
    reasons = [f"  {describe_rule(problem, verdict.pack)}" for problem in verdict.game.problems]
    return "\n".join([f"{heading}: {_result(verdict.game)}", *reasons])


def _result(game: Game) -> str:
    if not game.ok:
        return gettext("not valid")
    if game.scores:
        scores = " ".join(f"{score:+}" for score in game.scores)
        parts = [gettext("scores %(scores)s") % {"scores": scores}]
    elif game.winner is None:
        parts = [pgettext("game result", "patta")]
    elif game.awarded:
        parts = [gettext("awarded to side %(side)s") % {"side": game.winner + 1}]
    else:
        parts = [gettext("side %(side)s wins") % {"side": game.winner + 1}]
    if figures := game.points or game.marks:
        parts.append(score_line(figures))
    if game.cappotto:
        parts.append(pgettext("game result", "cappotto"))
    return ", ".join(parts)
