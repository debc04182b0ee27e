import json
from random import Random

import pytest

from scoring import VARIANTS, HouseRules, check_game
from tests.scoring.dealer import play_game
from tests.scoring.reference import reference_lines

PAIRS, CHIAMATA = VARIANTS["pairs"], VARIANTS["chiamata"]
CALL = {"caller": 1, "partner": 0, "bid": 61}


def codes(record, variant=PAIRS, **options):
    return [problem.code for problem in check_game(record, variant, **options).problems]


def faults(record, variant=PAIRS):
    return [(problem.code, problem.trick) for problem in check_game(record, variant).problems]


def test_it_agrees_with_all_186_reference_games():
    records, verdicts = reference_lines("games.jsonl"), reference_lines("games.expected.jsonl")
    assert len(records) == 186
    for record, expected in zip(records, verdicts, strict=True):
        game = check_game(record, VARIANTS[record["variant"]])
        assert game.ok, (record["id"], game.problems)
        found = json.loads(json.dumps(vars(game))) | {"id": record["id"]}
        assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ([119, 1], ["impossible-points"]),
        ([70, 60], ["points-total"]),
        ([121, -1], ["points-too-high", "points-negative"]),
        ([60.5, 59.5], ["points-not-whole"] * 2),
        ([True, 119], ["points-not-whole"]),
        (["74", 46], ["points-not-whole"]),
        ([120], ["points-count"]),
    ],
)
def test_impossible_points_are_refused_saying_why(points, expected):
    assert codes({"points": points}) == expected


def test_119_to_1_is_the_only_impossible_score_for_two_sides():
    assert [ours for ours in range(121) if codes({"points": [ours, 120 - ours]})] == [1, 119]


def test_sixty_all_is_a_patta_and_120_a_cappotto():
    patta, cappotto = (check_game({"points": p}, PAIRS) for p in ([60, 60], [0, 120]))
    assert (patta.patta, patta.cappotto, patta.winner) == (True, False, None)
    assert (cappotto.patta, cappotto.cappotto, cappotto.winner) == (False, True, 1)


@pytest.mark.parametrize(("points", "winner"), [([41, 39, 40], 0), ([30, 45, 45], None)])
def test_the_highest_total_wins_three_hand_even_below_61(points, winner):
    game = check_game({"points": points}, VARIANTS["three-hand"])
    assert (game.ok, game.winner) == (True, winner)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ([], ["not-a-record"]),
        ({}, ["no-result"]),
        ({"winner": 2}, ["unknown-side"]),
        ({"winner": True}, ["unknown-side"]),
        ({"winner": 10**5000}, ["unknown-side"]),
        ({"winner": 0, "ponts": [74, 46]}, ["unexpected-field"]),
        ({"awarded": 0, "points": [120, 0]}, ["unexpected-field"]),
        ({"winner": 1, "points": [74, 46]}, ["wrong-winner"]),
        ({"winner": None, "points": [74, 46]}, ["wrong-winner"]),
        ({"winner": 0, "variant": "singles"}, ["wrong-variant"]),
        ({"winner": 0, "pack": "tarot"}, ["unknown-pack"]),
        ({"trump": "Ad", "leader": 0, "tricks": []}, ["incomplete"]),
    ],
)
def test_a_malformed_record_is_refused(record, expected):
    assert codes(record) == expected


def test_two_spellings_of_a_game_have_one_record():
    full = play_game("pairs", Random(1))
    typed = {
        "id": "a",
        "pack": "italian",
        "leader": full["leader"],
        "trump": full["trump"].upper(),
        "tricks": [[" ".join(card.lower()) for card in trick] for trick in full["tricks"]],
    }
    bare = {name: full[name] for name in ("trump", "leader", "tricks")}
    assert check_game(typed, PAIRS).record == check_game(full, PAIRS).record == bare
    assert check_game({"points": [74, 46], "winner": 0}, PAIRS).record == {"points": [74, 46]}


def test_a_card_twice_names_both_tricks_and_the_missing_card():
    record = play_game("pairs", Random(1))
    missing, record["tricks"][6][2] = record["tricks"][6][2], record["tricks"][1][0]
    [problem] = check_game(record, PAIRS).problems
    assert (problem.code, problem.trick) == ("duplicate-card", 7)
    assert (problem.params["first_trick"], problem.params["missing"]) == (2, [missing])


def test_independent_faults_are_reported_together_each_with_its_trick():
    record = play_game("pairs", Random(1))
    record["trick_winners"][1] = (record["trick_winners"][1] + 1) % 4
    record["trick_leaders"][3] = (record["trick_leaders"][3] + 2) % 4
    record["tricks"][4][1] = ""
    record["trump"] = next(card for card in record["tricks"][5] if card[1] == record["trump"][1])
    assert faults(record) == [
        ("wrong-trick-winner", 2),
        ("wrong-leader", 4),
        ("blank-card", 5),
        ("face-up-too-early", 6),
    ]


def test_a_slip_that_the_table_followed_is_one_fault():
    record = play_game("pairs", Random(1))
    record["trick_winners"][3:] = [(seat + 1) % 4 for seat in record["trick_winners"][3:]]
    record["trick_leaders"][4:] = record["trick_winners"][3:-1]
    assert faults(record) == [("wrong-trick-winner", 4)]


def test_stated_points_must_agree_with_the_tricks():
    assert codes(play_game("pairs", Random(1)) | {"points": [0, 120]}) == ["wrong-points"]


@pytest.mark.parametrize(
    ("name", "code"), [("three-hand", "too-many-twos"), ("triples", "card-not-in-play")]
)
def test_a_two_that_is_out_of_the_pack_is_refused(name, code):
    record = play_game(name, Random(2))
    played = {card for trick in record["tricks"] for card in trick}
    assert record["tricks"][0][0][0] != "2"
    record["tricks"][0][0] = min({"2d", "2c", "2s", "2b"} - played)
    assert codes(record, VARIANTS[name]) == [code]


@pytest.mark.parametrize(
    ("record", "scores"),
    [
        ({"caller_points": 61}, (1, 2, -1, -1, -1)),
        ({"caller_points": 60}, (-1, -2, 1, 1, 1)),
        ({"caller_points": 69, "bid": 70}, (-1, -2, 1, 1, 1)),
        ({"made": True, "partner": 1}, (-1, 4, -1, -1, -1)),
        ({"made": False, "partner": 1}, (1, -4, 1, 1, 1)),
        ({"made": True, "sitting_out": 2}, (1, 2, 0, -1, -1, -1)),
        ({"made": True, "bid": 71}, (2, 4, -2, -2, -2)),
        ({"caller_points": 120, "bid": 81}, (6, 12, -6, -6, -6)),
        ({"made": True, "bid": 120}, (6, 12, -6, -6, -6)),
        ({"caller_points": 0}, (-2, -4, 2, 2, 2)),
    ],
)
def test_chiamata_scores_follow_the_contract_and_the_multipliers(record, scores):
    house = HouseRules(bid_multipliers=((81, 3), (71, 2)), cappotto_multiplier=2)
    assert check_game(CALL | record, CHIAMATA, house).scores == scores


@pytest.mark.parametrize(
    ("record", "sides", "code"),
    [
        ({}, 5, "missing-field"),
        ({"caller_points": 119}, 5, "impossible-points"),
        ({"caller_points": 60, "made": True}, 5, "wrong-made"),
        ({"made": 1}, 5, "invalid-made"),
        ({"made": True, "bid": 60}, 5, "invalid-bid"),
        ({"made": True, "caller": 5}, 5, "unknown-seat"),
        ({"made": True, "sitting_out": 4}, 5, "nobody-sits-out"),
        ({"made": True}, 6, "missing-field"),
        ({"made": True, "sitting_out": 1}, 6, "seat-sits-out"),
    ],
)
def test_a_faulty_chiamata_contract_is_refused(record, sides, code):
    assert codes(CALL | record, CHIAMATA, sides=sides) == [code]


def test_the_partner_is_whoever_played_the_called_card():
    record = play_game("chiamata", Random(1))
    partner = check_game(record, CHIAMATA).partner
    assert codes(record | {"partner": partner}, CHIAMATA) == []
    assert codes(record | {"partner": (partner + 1) % 5}, CHIAMATA) == ["wrong-partner"]


@pytest.mark.parametrize("dealer", range(6))
def test_tricks_at_a_table_of_six_pass_over_the_dealer(dealer):
    five = play_game("chiamata", Random(dealer))
    six = {name: five[name] for name in ("called", "bid", "tricks")} | {"sitting_out": dealer}
    six |= {name: five[name] + (five[name] >= dealer) for name in ("caller", "leader")}
    scores = check_game(five, CHIAMATA).scores
    assert check_game(six, CHIAMATA).scores == (*scores[:dealer], 0, *scores[dealer:])
