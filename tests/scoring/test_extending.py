"""A game that is only declared is checked and replayed by its own rules."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import call_command
from django.utils import translation

from scoring import VARIANTS, MatchRules, check_game, replay_game, score_match
from scoring.card_games import BRISCOLA, CARD_GAMES, CardGame
from tests.helpers.manual import examples
from tests.scoring.dealer import play_game
from tournaments.web.rule_words import describe_rule

ROOT = Path(__file__).parents[2]
PAIRS, SINGLES = VARIANTS["pairs"], VARIANTS["singles"]
AS_BISCA = str.maketrans("376542", "765432")  # each rank to the one that is as strong


@pytest.fixture(autouse=True)
def bisca(monkeypatch):
    declared = {"CardGame": CardGame}
    exec(*examples("Adding a game"), declared)
    monkeypatch.setitem(CARD_GAMES, "bisca", declared["BISCA"])


def said(game):
    with translation.override("en"):
        return [describe_rule(problem) for problem in game.problems]


def dealt(seed):
    """A game of Briscola in Bisca's ranks. Its players took no care to follow suit."""
    record = play_game("pairs", random.Random(seed))
    tricks = [[card.translate(AS_BISCA) for card in trick] for trick in record["tricks"]]
    trump = record["trump"].translate(AS_BISCA)
    return record | {"game": "bisca", "trump": trump, "tricks": tricks}


def follows_suit(record):
    last = list(zip(record["tricks"], record["trick_leaders"], strict=True))[-3:]
    for seat in range(4):
        held = [trick[(seat - leader) % 4][1] for trick, leader in last]
        for turn, (trick, _leader) in enumerate(last):
            if trick[0][1] in held[turn:] and held[turn] != trick[0][1]:
                return False
    return True


def test_its_own_order_and_values_decide_the_tricks():
    record = {"trump": "Cb", "leader": 0, "tricks": [["3d", "7d"]]}
    assert replay_game(record, SINGLES).points == (10, 0)
    assert replay_game(record | {"game": "bisca"}, SINGLES).points == (0, 10)


def test_a_game_is_refused_only_if_someone_could_have_followed_suit():
    verdicts = set()
    for record in map(dealt, range(200)):
        codes = {problem.code for problem in check_game(record, PAIRS).problems}
        assert codes == (set() if follows_suit(record) else {"revoke"})
        verdicts.add(bool(codes))
    assert verdicts == {True, False}


def test_a_revoke_names_the_seat_and_both_tricks(monkeypatch):
    monkeypatch.setitem(CARD_GAMES, "bisca", replace(CARD_GAMES["bisca"], hand=20))
    record = {"game": "bisca", "trump": "Cb", "leader": 0, "tricks": [["Ad", "2c"], ["As", "3d"]]}
    assert said(replay_game(record, SINGLES)) == [
        "Trick 2: Seat 2 plays the 3 of denari, but did not follow that suit in trick 1."
    ]


def test_its_stored_record_keeps_its_name_and_scores_the_same():
    record = next(filter(follows_suit, map(dealt, range(200))))
    score = score_match([record], [], PAIRS, MatchRules())
    assert (score.points, score.records[0]["game"]) == (tuple(record["points"]), "bisca")
    assert score_match(score.records, [], PAIRS, MatchRules()) == score


def test_it_is_refused_at_a_table_that_cannot_play_it():
    game = check_game({"game": "bisca", "points": [74, 46]}, VARIANTS["triples"])
    assert said(game) == ["“bisca” cannot be played as “triples”."]


def test_what_a_deal_can_score_follows_from_the_values(monkeypatch):
    monkeypatch.setitem(CARD_GAMES, "aces", replace(BRISCOLA, name="aces", values={"A": 5}))

    def check(*points):
        return check_game({"game": "aces", "points": points}, PAIRS)

    assert (check(5, 15).winner, check(20, 0).cappotto) == (1, True)
    assert said(check(10, 5)) == ["10 and 5 make 15; a deal of aces has 20 points."]
    assert [problem.code for problem in check(12, 8).problems] == ["impossible-points"]


def test_a_file_of_its_games_can_be_checked(tmp_path, capsys):
    path = tmp_path / "games.jsonl"
    path.write_text(json.dumps({"game": "bisca", "variant": "pairs", "points": [74, 46]}))
    call_command("check_games", str(path), "--json")
    assert json.loads(capsys.readouterr().out)["ok"]


def test_only_the_engine_and_its_words_know_briscolas_total():
    not_points = re.compile(r"_SECONDS|_LENGTH|_LOCK|LONGEST_|LOGO|writes=|Random\(|120, 200")
    knowing = {
        path.relative_to(ROOT).as_posix()
        for folder in ("briscola_club", "templates", "tournaments")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".txt") and path.parent.name != "migrations"
        for line in path.read_text("utf-8").splitlines()
        if re.search(r"\b120\b", line) and not not_points.search(line)
    }
    assert knowing == {"tournaments/web/rule_words.py"}
