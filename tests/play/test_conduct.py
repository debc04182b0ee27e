"""A format that is not drawn by lot adds its own buttons to the organiser's pages."""

import pytest
from django.urls import reverse

from tests.factories import drawn, make_tournament
from tests.helpers.placings import type_placings


def page(desk, name, tournament):
    return desk.get(reverse(f"organiser:{name}", args=[tournament.pk])).text


@pytest.mark.parametrize("format_", ["calendar", "placings", "round-robin"])
def test_each_offers_its_own_first_step(desk, club, format_):
    tournament = make_tournament(4, club=club, format=format_)
    for name in ("desk", "entrants"):
        text = page(desk, name, tournament)
        assert ("the calendar</a>" in text) == (format_ == "calendar")
        assert ("Give the placings</a>" in text) == (format_ == "placings")


@pytest.mark.parametrize(("format_", "by_lot"), [("calendar", False), ("round-robin", True)])
def test_a_calendar_is_printed_and_a_lot_is_checked_or_drawn_again(desk, club, format_, by_lot):
    tournament = drawn(4, club=club, format=format_)
    assert ("Check the draw" in page(desk, "desk", tournament)) == by_lot
    assert ("and draw again" in page(desk, "take_back", tournament)) == by_lot
    assert ("/print/calendar/" in page(desk, "matches", tournament)) != by_lot


def test_placings_can_be_corrected_from_the_finished_desk(desk, club):
    tournament = make_tournament(0, club=club, variant="pairs", format="placings")
    type_placings(desk, tournament, "1. Anna Rossi / Luca Bianchi\n2. Sara Verdi / Marco Neri")
    assert "Correct the placings" in page(desk, "desk", tournament)
