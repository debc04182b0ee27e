from collections import Counter
from itertools import combinations

import pytest

from tests.factories import (
    drawn,
    enter,
    entrant,
    favourite_wins,
    finish,
    fresh,
    make_tournament,
    names,
    play_out,
    playable,
    ranks,
    send,
    step,
    table,
    win,
)
from tournaments.models import Draw
from tournaments.play.draws.advice import redraw_is_advisable
from tournaments.play.draws.check import replay
from tournaments.play.draws.swaps import swap_entrants
from tournaments.play.matches.cards import match_cards, matches_of
from tournaments.play.progress import next_step
from tournaments.play.steps import take_back
from tournaments.setup.services import update_tournament
from tournaments.web.refusals import Conflict

pytestmark = pytest.mark.usefixtures("db")


def swiss(entrants, **options):
    return drawn(entrants, format="swiss", best_of=1, **options)


def lineups(tournament, **filters):
    matches = matches_of(tournament).filter(**filters)
    return [card.lineup for card in match_cards(tournament, matches)]


def test_five_entrants_play_five_rounds_with_one_bye_each_and_no_rematch():
    tournament = finish(swiss(5, rounds=5), favourite_wins)
    assert [row["byes"] for row in table(tournament, 1).values()] == [1] * 5
    assert len({str(sorted(lineup)) for lineup in lineups(tournament, outcome="played")}) == 10
    assert table(tournament, 1)["E5"]["wins"] == 1


def test_more_rounds_than_opponents_are_refused_before_the_draw():
    with pytest.raises(Conflict, match="more than 3 rounds"):
        swiss(4, rounds=4)


def test_a_redraw_is_offered_while_the_next_round_is_unplayed():
    tournament = step(play_out(swiss(4), favourite_wins))
    assert not redraw_is_advisable(tournament)
    win(matches_of(tournament).first(), 1)  # E3 beat E1 after all
    tournament.audit.all().delete()  # the history decides nothing
    assert redraw_is_advisable(tournament)
    take_back(tournament, actor=None, redraw=True)
    assert set(names(playable(tournament)[0])) == {"E2", "E3"}
    assert not redraw_is_advisable(tournament)


def test_once_the_next_round_has_begun_it_stands_and_only_the_table_changes():
    tournament = step(play_out(swiss(4), favourite_wins))
    favourite_wins(playable(tournament)[0])
    second_round = lineups(tournament, round__number=2)
    win(matches_of(tournament).first(), 1)
    assert not redraw_is_advisable(tournament)
    assert lineups(tournament, round__number=2) == second_round
    assert table(tournament, 1)["E1"]["wins"] == 1
    with pytest.raises(Conflict):
        take_back(tournament, actor=None)


def test_taking_back_a_round_with_a_bye_restores_every_total():
    tournament = play_out(swiss(5))
    before = table(tournament, 1)
    assert table(step(tournament), 1) != before
    take_back(tournament, actor=None)
    assert table(tournament, 1) == before


def test_taking_back_twice_from_one_view_of_the_desk_takes_back_once():
    tournament = step(play_out(swiss(4)))
    for _ in range(2):
        take_back(tournament, actor=None, step=tournament.step)
    assert matches_of(tournament).count() == 2


def test_taking_back_the_first_draw_reopens_the_entries_and_keeps_cleared_sheets():
    tournament = drawn(4)
    send(send(playable(tournament)[0], 70))
    take_back(tournament, actor=None)
    assert (fresh(tournament).state, table(tournament)) == ("draft", {})
    assert tournament.revisions.count() == 2


def test_a_draw_under_review_is_hidden_and_can_be_changed_until_it_is_published():
    tournament = swiss(5, details={"pace": "review"})
    assert (matches_of(tournament).count(), table(tournament, 1)) == (0, {})
    with pytest.raises(Conflict):
        send(matches_of(tournament, unpublished=True).first(), 70)
    swap_entrants(entrant(tournament, "E1"), entrant(tournament, "E5"), actor=None)
    assert next_step(tournament).kind == "publish"
    assert table(step(tournament), 1)["E1"]["byes"] == 1


def test_rounds_follow_by_themselves_but_wait_after_one_is_taken_back():
    tournament = swiss(4, rounds=3, details={"pace": "automatic"})
    for match in playable(tournament):
        win(match)
    take_back(tournament, actor=None)
    assert not playable(tournament)
    tournament = play_out(step(tournament))
    assert (matches_of(tournament).count(), tournament.state) == (6, "running")


@pytest.mark.parametrize(
    ("variant", "stages"),
    [
        ("singles", [{"format": "swiss", "rounds": 2}, {"format": "double-knockout"}]),
        ("singles", [{"format": "round-robin", "groups": 3}, {"format": "knockout"}]),
        ("pairs", [{"format": "baraonda", "rounds": 2}]),
        ("three-hand", [{"format": "tables", "rounds": 2}]),
    ],
)
def test_every_draw_replays_from_its_random_seed(variant, stages):
    options = {"seeding": "random", "tiebreaks": ["lot"], "best_of": 1}
    tournament = finish(drawn(7, variant=variant, stages=[{**s, **options} for s in stages]))
    for stored in Draw.objects.all():
        replayed = replay(stored)
        first = [m.sides for m in replayed.matches if m.round == stored.round]
        assert replayed.same
        assert first == lineups(tournament, stage=stored.stage, round__number=stored.round)


def test_the_heads_are_seeded_and_the_rest_drawn_by_lot():
    tournament = drawn(16, format="round-robin", groups=4, seeding="random", heads=4)
    assert [table(tournament, 1)[f"E{n}"]["group"] for n in (1, 2, 3, 4)] == [1, 2, 3, 4]


@pytest.mark.parametrize("format_", ["knockout", "double-knockout", "round-robin", "swiss"])
def test_clubmates_are_kept_apart_in_round_one(format_):
    tournament = make_tournament(8, format=format_)
    mates = [entrant(tournament, name).pk for name in ("E1", "E5", "E8")]
    for pk, spelling in zip(mates, ["Bar Città", "bar citta", "BAR CITTÀ"], strict=True):
        tournament.entrants.filter(pk=pk).update(affiliation=spelling)
    first_round = lineups(step(tournament), round__number=1)
    assert not any(a in mates and b in mates for (a,), (b,) in first_round)


def test_baraonda_changes_partners_and_sitting_out_costs_nothing():
    tournament = finish(drawn(13, variant="pairs", format="baraonda", rounds=6, best_of=1))
    sides = [frozenset(s) for lineup in lineups(tournament, outcome="played") for s in lineup]
    assert len(sides) == len(set(sides)) == 36
    rows = table(tournament, 1).values()
    assert Counter(row["byes"] for row in rows) == {0: 7, 1: 6}
    assert all(row["score"] == pytest.approx(12 * row["wins"] / row["played"]) for row in rows)


def test_twenty_five_at_tables_of_five_never_meet_twice_in_five_rounds():
    tournament = finish(drawn(25, variant="chiamata", format="tables", rounds=5, games=1))
    met = [str(pair) for lineup in lineups(tournament) for pair in combinations(sorted(lineup), 2)]
    assert len(met) == len(set(met)) == 250


def test_new_multipliers_rescore_the_games_already_entered():
    tournament = drawn(6, variant="chiamata", format="tables", games=1, tables_of_six=True)
    game = {"caller": 0, "partner": 1, "bid": 81, "made": True, "sitting_out": 5}
    match = send(playable(tournament)[0], game)
    update_tournament(tournament, {"bid_multipliers": [[71, 2], [81, 3]]}, actor=None)
    match.refresh_from_db()
    assert match.scores == [6, 3, -3, -3, -3, 0]
    assert max(row["score"] for row in table(tournament, 1).values()) == 6


def test_when_time_is_called_games_and_then_card_points_decide():
    tournament = drawn(2)
    match = send(playable(tournament)[0], 70, 30, time_called=True)
    assert (match.state, match.winner) == ("done", 1)
    assert ranks(tournament) == {"E2": 1, "E1": 2}


def test_after_the_first_draw_is_taken_back_the_usual_rounds_follow_the_new_field():
    tournament = swiss(4)
    take_back(tournament, actor=None)
    enter(tournament, *(f"E{number}" for number in range(5, 12)))
    assert step(tournament).stages.get().rounds == 4
