"""What every format must do. A new one is tested here as soon as it is in the registry."""

import pytest

from tests.factories import (
    drawn,
    enter,
    finish,
    fresh,
    make_club,
    names,
    play_out,
    playable,
    ranks,
    step,
    table,
    win,
)
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.formats.format import Latecomer
from tournaments.formats.registry import FORMATS
from tournaments.models import Match
from tournaments.play.attendance.services import withdraw
from tournaments.play.draws.check import replay
from tournaments.play.matches.cards import matches_of
from tournaments.setup.stages import options_of
from tournaments.web.refusals import Conflict

FIELD = 6  # a bracket of six has byes, and a rotation has someone sitting out or two tables


@pytest.fixture(params=[*(name for name in FORMATS if FORMATS[name].lineups), "neighbours"])
def format_(request):
    if request.param not in FORMATS:
        request.getfixturevalue("toy")
    return FORMATS[request.param]


@pytest.fixture
def tournament(db, format_):
    stage = {"format": format_.name, "seeding": "random", "best_of": 1, "rounds": 3}
    return drawn(FIELD, variant=format_.variants[0], **stage)


def sheets(tournament):
    matches = matches_of(tournament)
    return [(m.round.number, names(m), m.outcome, m.places, m.points) for m in matches]


def test_the_draw_places_everyone_and_replays(tournament, format_):
    stage = tournament.stages.get()
    again = replay(stage.draws.get())
    placed = {pk for match in again.matches for side in match.sides for pk in side}
    assert again.same
    assert placed == set(tournament.entrants.values_list("pk", flat=True))
    for match in stage.matches.all():
        assert tuple(match.slots.values_list("side", flat=True)) in format_.lineups


def test_it_is_played_to_the_end_and_ranks_everyone(tournament):
    placings = ranks(finish(tournament))
    assert {match.state for match in matches_of(tournament)} == {"done"}
    assert (len(placings), min(placings.values())) == (FIELD, 1)


def test_a_correction_moves_the_win_to_the_other_side(tournament):
    match = playable(tournament)[0]
    first, second = (match.slots.filter(side=side).first().entrant_id for side in (0, 1))

    def losses():
        rows = {row["entrant"]: row for row in table(fresh(tournament), 1).values()}
        return rows[first]["losses"], rows[second]["losses"]

    win(match, 0)
    assert losses() == (0, 1)
    win(match, 1, confirm=True)
    assert losses() == (1, 0)


def test_whoever_withdraws_plays_no_more_and_the_rest_finish(tournament):
    leaver = playable(tournament)[0].slots.first().entrant
    withdraw(leaver, actor=None)
    finish(tournament)
    played = matches_of(tournament).filter(outcome=Match.Outcome.PLAYED)
    assert played.exists()
    assert not played.filter(slots__entrant=leaver).exists()


def test_a_latecomer_plays_or_is_refused_as_the_format_declares(tournament, format_):
    if format_.latecomer is Latecomer.IS_REFUSED:
        with pytest.raises(Conflict, match="too late"):
            enter(tournament, "Late")
    else:
        enter(tournament, "Late")
        assert table(finish(tournament))["Late"]["played"] >= 1


def test_an_export_made_half_way_opens_whole_and_plays_on(tournament, format_):
    if format_.round_by_round:
        step(play_out(tournament))
    win(playable(tournament)[0])
    copy = import_tournament(make_club(), export_tournament(tournament)[1], actor=None)
    stage = copy.stages.get()
    assert options_of(stage) == options_of(tournament.stages.get())
    assert (sheets(copy), ranks(copy)) == (sheets(tournament), ranks(tournament))
    assert {replay(stored).same for stored in stage.draws.all()} == {True}
    assert ranks(finish(copy)) == ranks(finish(tournament))
