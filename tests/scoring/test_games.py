"""Each declared game: what a deal can score, when a game ends, and what a match adds up to."""

import random

import pytest
from django.utils import translation

from scoring import VARIANTS, HouseRules, MatchRules, check_game, replay_game, score_match
from scoring.card_games import CARD_GAMES
from scoring.notation import parse_card, write_tricks
from scoring.variants import CARDS
from tests.scoring.dealer import play_deal
from tests.scoring.reference import reference_lines
from tournaments.web.rule_words import card_name, describe_rule

PAIRS = VARIANTS["pairs"]


def check(game, record, **house):
    return check_game(record, PAIRS, HouseRules(game=game, **house))


def codes(verdict):
    return [problem.code for problem in verdict.problems]


def match(game, sheet, rules, **house):
    score = score_match(sheet, [], PAIRS, rules, HouseRules(game=game, **house))
    if score.ok:  # as it is stored, it scores the same
        again = score_match(score.records, [], PAIRS, rules, HouseRules(game=game, **house))
        assert again == score
    return score


def deals(*points):
    return [{"points": list(one)} for one in points]


def test_other_peoples_engines_agree():
    lines = reference_lines("other_games.jsonl")
    assert len(lines) == 230
    for line in lines:
        game = check_game(line["record"], VARIANTS[line["record"]["variant"]])
        found = {name: list(getattr(game, name) or ()) for name in line["expected"]}
        assert found == line["expected"], line["record"]["id"]


@pytest.mark.parametrize("game", ["tressette", "marafone", "sueca"])
def test_a_deal_of_tricks_scores_what_its_cards_are_worth(game):
    for seed in range(60):
        record, points = play_deal(game, random.Random(seed))
        assert check(game, record).points == points == check(game, {"points": points}).points
        part = record | {"tricks": record["tricks"][: seed % 10]}
        assert not replay_game(part, PAIRS, HouseRules(game=game)).problems


@pytest.mark.parametrize("game", ["tressette", "marafone", "sueca"])
def test_a_revoke_names_its_player_and_both_tricks(game):
    record, _ = play_deal(game, random.Random(1), following=False)
    problem = check(game, record).problems[0]
    with translation.override("en"):
        said = describe_rule(problem, players=["Ada", "Bice", "Cleo", "Dora"])
    earlier, card = problem.params["first_trick"], problem.params["card"]
    assert record["tricks"][earlier - 1][0][1] == card[1]
    assert card in record["tricks"][problem.trick - 1]
    name = ["Ada", "Bice", "Cleo", "Dora"][problem.params["seat"]]
    assert said.startswith(f"Trick {problem.trick}: {name} plays the ")
    assert said.endswith(f"did not follow that suit in trick {earlier}.")


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "7 and 3 make 10; a deal of tressette has 11 points."),
        ("it", "7 e 3 fanno 10; una smazzata di tressette ha 11 punti."),
    ],
)
def test_a_wrong_sum_names_the_game(language, words):
    [problem] = check_game({"game": "tressette", "points": [7, 3]}, PAIRS).problems
    with translation.override(language):
        assert describe_rule(problem) == words


@pytest.mark.parametrize(
    ("game", "record", "expected"),
    [
        ("tressette", {"points": [10, 1]}, (10, 1)),
        ("tressette", {"points": [4, 7], "declared": [7, 0]}, (11, 7)),
        ("tressette", {"points": [4, 7], "declared": [5, 0]}, "impossible-declarations"),
        ("tressette", {"points": [12, -1]}, "points-too-high"),
        ("marafone", {"points": [4, 7], "declared": [0, 3]}, (4, 10)),
        ("marafone", {"points": [4, 7], "declared": [3, 3]}, "impossible-declarations"),
        ("marafone", {"points": [4, 7], "declared": [4, 0]}, "impossible-declarations"),
        ("sueca", {"points": [119, 1]}, "impossible-points"),
        ("sueca", {"points": [70, 50], "declared": [3, 0]}, "no-declarations"),
        ("scopa", {"points": [0, 0]}, "no-settebello"),
        ("scopa", {"points": [1, 0]}, (1, 0)),
        ("scopone", {"points": [3, -1]}, "invalid-figure"),
        ("scopa", {"leader": 0, "tricks": []}, "unexpected-field"),
        ("scopa", {"pile": ["7d", "7d"]}, "twice-in-pile"),
        ("scopa", {"pile": ["7d", "7c"], "sweeps": [2, 0]}, "too-many-sweeps"),
        ("tressette", {"pile": ["7d", "7c"]}, "unexpected-field"),
        ("burraco", {"points": [305, -85]}, (305, -85)),
        ("burraco", {"points": [303, 85]}, "not-a-multiple"),
        ("other", {"points": [-7, 15001], "declared": [20, 0]}, (13, 15001)),
        ("briscola", {"game": "belote", "points": [82, 80]}, "unknown-game"),
    ],
)
def test_what_a_deal_can_score(game, record, expected):
    verdict = check(game, record)
    assert (verdict.points if verdict.ok else codes(verdict)[0]) == expected


def test_house_rules_for_declarations_and_napola():
    declared = {"points": [4, 7], "declared": [3, 0]}
    assert codes(check("tressette", declared, declarations=False)) == ["no-declarations"]
    pile = {"pile": ["Ad", "2d", "3d", "4d", "6d", "Rc"]}
    assert check("scopa", pile).points == (0, 3)
    assert check("scopa", pile, napola=True).points == (4, 3)
    assert check("scopa", {"pile": ["Ad", "2d", "4d"]}, napola=True).points == (0, 4)


@pytest.mark.parametrize("game", CARD_GAMES.values(), ids=CARD_GAMES)
def test_a_deal_is_refused_at_a_table_that_cannot_play_it(game):
    for name in VARIANTS.keys() - {*game.variants, "chiamata"}:
        found = check_game({"game": game.name, "points": [1, 1]}, VARIANTS[name])
        assert "variant-not-played" in codes(found)


def test_suecas_french_pack_has_the_jack_above_the_queen():
    pack = CARD_GAMES["sueca"].pack("french")
    assert (parse_card("Q♥", pack), write_tricks([["Cc"]], pack)) == ("Fc", "J♥")
    with translation.override("en"):
        assert tuple(parse_card(card_name(card, pack), pack) for card in CARDS) == CARDS
    record = {"game": "sueca", "pack": "french", "trump": "spades", "leader": 0}
    replay = replay_game(record | {"tricks": [["Q♥", "J♥", "2♥", "3♥"]]}, PAIRS)
    assert (replay.trick_winners, replay.points) == ((1,), (0, 5))


@pytest.mark.parametrize(
    ("score", "house", "expected"),
    [
        ([41, 33], {}, 0),
        ([42, 44], {}, 1),
        ([40, 33], {}, "target-not-reached"),
        ([44, 44], {}, "level-at-target"),
        ([411, 33], {}, "past-the-target"),
        ([54, 20], {}, 0),
        ([54, 20], {"declarations": False}, "past-the-target"),
        ([41, 33], {"lowest_wins": True}, 1),
        ([41, -3], {}, "invalid-figure"),
    ],
)
def test_a_final_score_is_held_to_its_target(score, house, expected):
    verdict = check("marafone", {"score": score}, game_target=41, **house)
    assert (verdict.winner if verdict.ok else codes(verdict)[0]) == expected


def test_another_game_takes_any_whole_numbers_under_its_own_name():
    sheet = [{"game": "Belote", "score": [-85, 12000]}, {"points": [90, 72]}]
    score = match("other", sheet, MatchRules(games=2, by_total=True), game_name="belote")
    assert (score.winner, score.points) == (1, (5, 12072))


def test_deals_add_up_to_a_game_and_level_sides_play_on():
    sheet = deals((11, 0), (0, 11), (6, 5), (5, 6))
    rules = MatchRules(best_of=3)
    level = match("tressette", sheet, rules, game_target=21)
    assert (level.games_won, level.running, level.played) == ((0, 0), (22, 22), 0)
    won = match("tressette", sheet + deals((4, 7), (9, 2)), rules, game_target=21)
    assert (won.games_won, won.running, won.points) == ((0, 1), (9, 2), (35, 31))
    lost = match("tressette", sheet + deals((4, 7)), MatchRules(), game_target=21, lowest_wins=True)
    assert (lost.over, lost.winner) == (True, 0)


def test_a_final_score_takes_the_place_of_that_games_deals():
    score = match("tressette", [*deals((7, 4)), {"score": [23, 10]}], MatchRules(), game_target=21)
    assert (score.over, score.points) == (True, (23, 10))


def test_suecas_deals_give_marks():
    sheet = deals((61, 59), (60, 60), (29, 91), (90, 30))
    assert match("sueca", sheet, MatchRules(), game_target=4).running == (2, 2)
    assert match("sueca", sheet, MatchRules(), game_target=4).points == (2, 2)
    sweep = {"points": [120, 0]}
    assert codes(match("sueca", [sweep], MatchRules(), game_target=4)) == ["all-tricks-needed"]
    assert match("sueca", [sweep | {"all_tricks": True}], MatchRules(), game_target=4).winner == 0
    not_all = match("sueca", [sweep | {"all_tricks": False}], MatchRules(), game_target=4)
    assert not_all.running == (2, 0)


def test_a_match_of_several_games_checks_each_by_its_own_rules_and_adds_up_its_own():
    rules = MatchRules(best_of=3, game_names=("Tressette", "Briscola", "Tressette"))

    def fiume(*sheet):
        return match("tressette", list(sheet), rules, game_target=61)

    first = {"score": [63, 50]}
    assert codes(fiume({"score": [41, 30]})) == ["target-not-reached"]
    assert codes(fiume(first, {"points": [7, 4]})) == ["points-total"]
    whole = fiume(first, {"points": [50, 70]}, {"score": [40, 61]})
    assert (whole.winner, whole.games_won, whole.points) == (1, (1, 2), (103, 111))


@pytest.mark.parametrize(
    ("game", "totals", "expected"),
    [
        ("briscola", [255, 225], 0),
        ("briscola", [255, 235], "totals-sum"),
        ("sueca", [479, 1], "impossible-totals"),
        ("sueca", [240, 240], None),
        ("tressette", [20, 24], 1),
        ("tressette", [23, 24], 1),
        ("tressette", [21, 24], "totals-sum"),
        ("marafone", [24, 24], "totals-sum"),
        ("scopa", [2, 1], "no-settebello"),
        ("burraco", [1250, -85], 0),
        ("burraco", [1251, 85], "not-a-multiple"),
    ],
)
def test_totals_alone_must_be_ones_that_four_deals_can_make(game, totals, expected):
    score = match(game, [{"scores": totals}], MatchRules(games=4, by_total=True))
    assert (score.winner if score.over else codes(score)[0]) == expected
    assert not score.over or score.points == tuple(totals)


def test_totals_follow_deals_and_a_level_knockout_goes_on():
    rules = MatchRules(games=2, by_total=True, needs_winner=True)
    assert codes(match("briscola", [*deals((100, 20)), {"scores": [90, 150]}], rules)) == [
        "totals-below-games"
    ]
    level = [{"scores": [120, 120]}]
    assert not match("briscola", level, rules).over
    assert match("briscola", level + deals((50, 70)), rules).points == (170, 190)
    assert codes(match("briscola", level, MatchRules(best_of=3))) == ["totals-not-taken"]
    to_121 = MatchRules(target=121)
    assert match("briscola", [{"scores": [130, 110]}], to_121).winner == 0
    assert codes(match("briscola", [{"scores": [70, 50]}], to_121)) == ["target-not-reached"]


def test_the_lower_total_wins_a_perdere_also_when_time_is_called():
    house = HouseRules(game="tressette", lowest_wins=True)
    rules, sheet = MatchRules(games=2, by_total=True), deals((9, 2), (4, 7))
    assert score_match(sheet, [], PAIRS, rules, house).winner == 1
    on_time = score_match(sheet, [], PAIRS, MatchRules(best_of=3), house, time_called=True)
    assert (on_time.games_won, on_time.winner) == ((1, 1), 1)
