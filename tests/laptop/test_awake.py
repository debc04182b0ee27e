"""The laptop is asked to stay awake during play. tests/windows asks Windows itself."""

from types import SimpleNamespace

import pytest
import wakepy

from tests.factories import drawn, finish, make_tournament, playable, win
from tournaments.laptop import awake


@pytest.fixture
def stays_awake(monkeypatch, db):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # a test machine has no desktop to ask
    guard = awake.SleepGuard()

    def look():
        guard.look()
        return wakepy.modecount() == 1

    yield look
    monkeypatch.setattr(awake, "LONGEST_LULL_SECONDS", 0)
    guard.look()


def test_from_the_draw_to_the_end(club, stays_awake):
    make_tournament(2, club=club)
    assert not stays_awake()
    tournament = drawn(2, club=club)
    assert [stays_awake(), stays_awake()] == [True, True]
    finish(tournament)
    assert not stays_awake()


def test_not_through_a_long_lull(club, stays_awake, monkeypatch):
    tournament = drawn(4, club=club)
    assert stays_awake()
    later = awake.time.monotonic() + awake.LONGEST_LULL_SECONDS + 1
    monkeypatch.setattr(awake, "time", SimpleNamespace(monotonic=lambda: later))
    assert not stays_awake()
    win(playable(tournament)[0])
    assert stays_awake()


def test_a_computer_that_refuses_is_logged_once(club, stays_awake, monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    drawn(2, club=club)
    assert [stays_awake(), stays_awake()] == [False, False]
    assert caplog.text.count("cannot be kept awake") == 1
