"""An order that was given to one list, as from an urn, says nothing about another."""

import pytest
from django.urls import reverse

from tests import factories as f
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.entrants.services import follow_urn, order_entrants
from tournaments.models import Draw
from tournaments.ratings.services import seed_by_rating
from tournaments.seasons.services import create_next_week
from tournaments.setup.forms.tournaments import Beginning


def listed(tournament):
    return list(tournament.entrants.values_list("pk", flat=True))


ORDERINGS = {
    "urn": lambda t: follow_urn(t, listed(t), actor=None),
    "hand": lambda t: order_entrants(t, listed(t), actor=None),
    "lot": lambda t: order_entrants(t, None, actor=None),
    "rating": lambda t: seed_by_rating(t, actor=None),
}


def seeding(tournament):
    return tournament.stages.first().seeding


@pytest.mark.parametrize("how", ORDERINGS)
def test_a_tournament_like_it_is_drawn_by_lot(club, how):
    past = f.make_tournament(4, club=club, seeding="random")
    ORDERINGS[how](past)
    past.refresh_from_db()
    copy = import_tournament(club, export_tournament(past)[1], actor=None)
    assert seeding(create_next_week(copy, actor=None)) == "random"
    past.audit.all().delete()  # the history decides nothing
    assert seeding(past) != "random"
    assert Beginning.like(past).unsaved(club)[1][0].seeding == "random"
    assert seeding(create_next_week(past, with_entrants=True, actor=None)) == "random"


@pytest.mark.parametrize(("chosen", "copied"), [("as-listed", "random"), ("entry-order",) * 2])
def test_a_copy_keeps_a_rule_but_not_an_urn(club, chosen, copied):
    past = f.make_tournament(4, club=club, seeding=chosen)
    assert seeding(create_next_week(past, actor=None)) == copied


@pytest.mark.parametrize("how", ["lot", "rating"])
def test_another_order_replaces_that_of_the_urn(club, how):
    tournament = f.make_tournament(4, club=club, seeding="as-listed")
    ORDERINGS[how](tournament)
    assert seeding(tournament) == "entry-order"


def test_the_desk_and_the_public_page_say_that_no_lot_is_drawn(desk, club):
    tournament = f.make_tournament(4, club=club, seeding="as-listed")
    assert "No lot will be drawn" in desk.get(reverse("organiser:desk", args=[tournament.pk])).text
    f.step(tournament)
    page = desk.get(reverse("public:draw", args=[Draw.objects.get().pk])).text
    assert "The program drew no lot" in page
    assert "Run again" not in page
