"""A Mitchell in the room, and a stage that goes on from the table of the one before."""

import pytest

from tests import factories as f
from tests.helpers.phone import Phone
from tests.helpers.reading import words_on
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.play.attendance.services import reinstate, withdraw
from tournaments.play.draws.advice import redraw_is_advisable
from tournaments.play.draws.check import replay
from tournaments.play.draws.swaps import swap_entrants
from tournaments.play.ranking.adjustments import adjust
from tournaments.play.steps import take_back
from tournaments.results.tables import published_tables
from tournaments.web.refusals import Conflict, Refusal

pytestmark = pytest.mark.usefixtures("db")

MITCHELL = {"format": "mitchell", "rounds": 2, "best_of": 1}
DANESE = {"format": "danese", "carry_over": True}


def room(tournament):
    return {match.table: f.names(match) for match in f.playable(tournament)}


def scores(tournament):
    return {name: row["score"] for name, row in f.table(f.fresh(tournament)).items()}


def after_mitchell(field=4, first=(), then=()):
    """The lower number wins each match, by more the lower it is."""

    def play(match):
        best = min(f.names(match))
        f.win(match, f.names(match).index(best), points=100 - 5 * int(best[1:]))

    tournament = f.drawn(field, stages=[MITCHELL | dict(first), DANESE | dict(then)])
    return f.play_out(f.step(f.play_out(tournament, play)), play)


def test_phones_the_tv_and_slips_say_who_stays_and_who_moves():
    tournament = f.drawn(5, **MITCHELL)
    assert room(tournament) == {1: ["E1", "E3"], 2: ["E2", "E4"]}
    told = {
        "E1": "stay at table 1.",
        "E3": "move to table 2.",
        "E4": "rest.",
        "E5": "move to table 1.",
    }
    for name, words in told.items():
        assert f"Next round you {words}" in Phone(tournament, name).get().text
    assert "E3 then to table 2" in words_on("screen", tournament)
    assert "E1 Then stays" in words_on("print_slips", tournament)
    f.step(f.play_out(tournament))
    assert room(tournament) == {1: ["E1", "E5"], 2: ["E2", "E3"]}
    assert "Next round you" not in Phone(tournament, "E1").get().text


def test_a_withdrawal_changes_what_the_others_are_told():
    tournament = f.play_out(f.drawn(6, **MITCHELL))
    phone = Phone(tournament, "E4")
    assert "Next round you move to table 2." in phone.get().text
    withdraw(f.entrant(tournament, "E2"), actor=None)
    assert "Next round you rest." in phone.get().text
    assert room(f.step(tournament)) == {1: ["E1", "E6"], 3: ["E3", "E5"]}


def test_two_who_are_swapped_go_on_from_their_new_places():
    tournament = f.drawn(6, **MITCHELL)
    swap_entrants(f.entrant(tournament, "E1"), f.entrant(tournament, "E5"), actor=None)
    f.step(f.play_out(tournament))
    assert room(tournament) == {1: ["E5", "E6"], 2: ["E2", "E4"], 3: ["E3", "E1"]}


def test_a_match_without_a_table_in_the_room_waits_for_one():
    tournament = f.drawn(6, details={"tables": 2}, **MITCHELL)
    assert room(tournament) == {1: ["E1", "E4"], 2: ["E2", "E5"]}
    assert "Next round you" not in Phone(tournament, "E5").get().text
    f.beat(tournament, "E2", "E5")
    assert room(tournament) == {1: ["E1", "E4"], 2: ["E3", "E6"]}


def test_more_rounds_than_tables_are_refused():
    with pytest.raises(Conflict, match="more than 3 rounds without a rematch"):
        f.drawn(6, format="mitchell", rounds=4)


def test_a_later_mitchell_waits_until_its_rounds_suit_those_who_go_through():
    tournament = after_mitchell(then={"format": "mitchell", "rounds": 3})
    with pytest.raises(Conflict, match="more than 2 rounds without a rematch"):
        f.step(tournament)


def test_the_table_runs_on_and_counts_everything_once():
    tournament = after_mitchell()
    adjust(f.entrant(tournament, "E1"), 1, -1, "late", actor=None)
    assert "Wait for the next round" in Phone(tournament, "E4").get().text
    f.step(tournament)
    assert room(tournament)[1] == ["E2", "E1"]
    tournament = f.finish(tournament)
    rows = f.table(tournament)
    assert [(rows[name]["score"], rows[name]["played"]) for name in ("E2", "E1")] == [
        (6, 3),
        (3, 3),
    ]
    placings, tables = published_tables(tournament)
    assert (placings, len(tables)) == ([], 1)
    assert words_on("standings", tournament).count("Penalty of 1 point: late") == 1
    copy = import_tournament(f.make_club(), export_tournament(tournament)[1], actor=None)
    assert scores(copy) == scores(tournament)
    assert {replay(one).same for stage in copy.stages.all() for one in stage.draws.all()} == {True}


def test_a_correction_in_the_stage_before_reaches_the_table_and_offers_a_new_draw():
    tournament = f.step(after_mitchell())
    assert not redraw_is_advisable(tournament)
    f.beat(tournament, "E3", "E2", points=120)
    assert scores(tournament) == {"E1": 4, "E2": 2, "E3": 2, "E4": 0}
    assert redraw_is_advisable(f.fresh(tournament))


def test_a_rest_in_the_mitchell_is_remembered():
    tournament = f.step(after_mitchell(5, {"bye_points": 0}))
    assert {"E4", "E5"} < {name for pair in room(tournament).values() for name in pair}


def test_earlier_matches_keep_the_points_that_they_earned():
    tournament = f.finish(after_mitchell(then={"win_points": 5}))
    assert scores(tournament)["E1"] == 2 + 2 + 5


def test_with_a_cut_the_others_are_placed_behind():
    tournament = f.finish(after_mitchell(first={"qualify": 2}))
    assert [row["played"] for row in f.table(tournament).values()] == [3, 3, 2, 2]
    assert len(published_tables(tournament)[1]) == 2


def test_a_leaver_keeps_their_line_and_can_come_back_as_a_latecomer_can():
    tournament = after_mitchell(6, then={"rounds": 2})
    f.enter(tournament, "E7")
    withdraw(f.entrant(tournament, "E1"), actor=None)
    f.step(tournament)
    assert f.ranks(tournament)["E1"] == 1
    reinstate(f.entrant(tournament, "E1"), actor=None)
    f.enter(tournament, "E8")
    rows = f.table(f.finish(tournament))
    assert [rows[name]["played"] for name in ("E1", "E2", "E7", "E8")] == [3, 4, 2, 1]


@pytest.mark.parametrize("later", ["swiss", "round-robin", "drawn", "mitchell"])
@pytest.mark.parametrize("first", [MITCHELL, {"format": "round-robin", "groups": 2, "best_of": 1}])
def test_any_table_can_be_carried_into_any_other(first, later):
    then = {"format": later, "carry_over": True, "rounds": 1, "matches_each": 1}
    rows = f.table(f.finish(f.drawn(6, stages=[first, then]))).values()
    assert {row["played"] for row in rows} == {7 if later == "round-robin" else 3}
    assert all(row["score"] == 2 * row["wins"] for row in rows)


@pytest.mark.parametrize(
    "stages",
    [[{"format": "knockout", "stop_at": 4}, DANESE], [MITCHELL, DANESE | {"rank_by": "games-won"}]],
)
def test_a_table_that_cannot_go_on_is_refused(stages):
    with pytest.raises(Refusal) as refused:
        f.make_tournament(stages=stages)
    assert refused.value.reasons[0].details == {"stage": 2, "field": "carry_over"}


def test_a_penalty_given_after_the_first_draw_counts_when_it_is_drawn_again():
    tournament = f.step(after_mitchell())
    adjust(f.entrant(tournament, "E1"), 2, -5, "late", actor=None)
    assert redraw_is_advisable(f.fresh(tournament))
    take_back(f.fresh(tournament), actor=None, redraw=True)
    tables = room(tournament)  # E3 and E4 are level on everything
    assert (tables[1][0], tables[2][1]) == ("E2", "E1")
    assert not redraw_is_advisable(f.fresh(tournament))


def test_a_danese_of_no_set_length_says_that_it_has_one_round():
    words = words_on("regulation", f.make_tournament(stages=[MITCHELL, DANESE]))
    assert "There is one round." in words
    assert "depends on the entries" not in words


def test_victory_points_are_named_on_a_phone_and_over_the_table():
    tournament = f.drawn(4, variant="pairs", details={"game": "burraco"}, format="mitchell")
    deals = ([900, 300], [0, 0], [0, 0])
    f.send(f.playable(tournament)[0], *({"game": "burraco", "points": one} for one in deals))
    page = Phone(tournament, "E1").get().text
    assert page.index("15 VP") < page.index(">5 VP")
    assert "Name VP Played" in words_on("standings", tournament)


def test_a_tie_that_is_carried_over_is_no_reason_to_draw_again():
    tournament = f.play_out(f.drawn(16, stages=[MITCHELL | {"rounds": 1}, DANESE]))
    adjust(f.entrant(tournament, "E16"), 1, -1, "late", actor=None)
    assert not redraw_is_advisable(f.step(tournament))
