from datetime import UTC, datetime

import pytest
from django.urls import reverse

from tests.factories import drawn, fresh, make_tournament
from tests.helpers.settings import submit
from tournaments.models import Tournament
from tournaments.setup.stages import options_of


@pytest.fixture
def create(desk, club):
    url = reverse("organiser:tournament_new", args=[club.pk])
    return lambda changes: submit(desk, url, {"name": "Coppa"} | changes)


def test_a_name_is_enough_for_an_ordinary_evening(create):
    response = create({})
    tournament = Tournament.objects.get()
    stage = tournament.stages.get()
    assert response.url == reverse("organiser:entrants", args=[tournament.pk])
    assert (tournament.variant, stage.format, stage.best_of) == ("pairs", "knockout", 3)
    assert (stage.games, stage.target, stage.tiebreaks) == (None, None, [])


def test_a_table_of_six_usually_plays_six_deals(create):
    create({"variant": "chiamata", "stage-format": "tables", "stage-tables_of_six": "on"})
    stage = Tournament.objects.get().stages.get()
    assert (stage.games, stage.games_at_six) == (5, 6)


def test_only_the_options_of_the_chosen_format_and_length_count(create):
    order = {"stage-tiebreaks_0": "lot", "stage-tiebreaks_1": "", "stage-tiebreaks_3": "buchholz"}
    hidden = {"stage-best_of": "x", "stage-third_place": "on"}
    order["stage-tiebreak_order"] = "own"
    create({"stage-format": "round-robin", "stage-length": "games"} | order | hidden)
    stage = Tournament.objects.get().stages.get()
    assert (stage.best_of, stage.games, stage.third_place) == (None, 4, False)
    assert stage.tiebreaks == ["lot", "buchholz"]


@pytest.mark.parametrize(("month", "utc_hour"), [(7, 19), (12, 20)])
def test_nine_in_the_evening_in_rome_stays_nine(create, desk, month, utc_hour):
    typed = f"2030-{month:02}-10T21:00"
    create({"starts_at": typed})
    tournament = Tournament.objects.get()
    assert tournament.starts_at == datetime(2030, month, 10, utc_hour, tzinfo=UTC)
    assert typed in desk.get(reverse("organiser:settings", args=[tournament.pk])).text
    assert "2030, 21:00" in desk.get(reverse("organiser:home")).text


@pytest.mark.parametrize(
    ("typed", "cause"), [("2030-03-31T02:30", "clocks go forward"), ("0001-01-01T00:00", "year")]
)
def test_a_time_that_does_not_exist_is_refused(create, typed, cause):
    response = create({"starts_at": typed})
    assert cause in response.context["form"].errors["starts_at"][0]
    assert typed in response.text


@pytest.mark.parametrize("games", ["4", "-1", "9" * 30])
def test_a_refusal_opens_more_options_on_its_field_and_keeps_what_was_typed(create, games):
    response = create({"stage-final_best_of": games, "prizes": "Un prosciutto"})
    assert list(response.context["stages"][0].errors) == ["final_best_of"]
    assert '<details class="more" open>' in response.text
    assert "Un prosciutto" in response.text
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    "stage",
    [{"third_place": True, "final_best_of": 5}, {"format": "round-robin", "tiebreaks": []}],
)
def test_changing_the_venue_after_the_draw_changes_nothing_else(desk, club, stage):
    tournament = drawn(4, club=club, **stage)
    before = options_of(tournament.stages.get())
    submit(desk, reverse("organiser:settings", args=[tournament.pk]), {"venue": "Bar Sport"})
    assert fresh(tournament).venue == "Bar Sport"
    assert options_of(tournament.stages.get()) == before


def test_home_lists_the_tournament_in_play_first(desk, club):
    running, draft = drawn(2, club=club), make_tournament(club=club)
    page = desk.get(reverse("organiser:home")).text
    assert page.index(running.pk) < page.index(draft.pk)


def test_renaming_the_club_outdates_its_tournaments_pages(desk, club):
    tournament = make_tournament(club=club)
    url = reverse("organiser:club_settings", args=[club.pk])
    desk.post(url, {"name": "Bar Sport", "time_zone": "Europe/Zagreb"})
    after = fresh(tournament)
    assert (after.club.name, after.time_zone) == ("Bar Sport", "Europe/Rome")
    assert after.version > tournament.version


def test_another_clubs_pages_are_not_found(desk):
    other = make_tournament(1)
    entrant, player = other.entrants.get(), other.club.players.get()
    pages = {
        other.club: "club_settings tournament_new planner players",
        other: "settings entrants entrant_paste entrant_teams entrant_seeding",
        entrant: "entrant entrant_paid entrant_move entrant_remove entrant_withdraw",
        player: "player player_delete",
    }
    for subject, names in pages.items():
        for name in names.split():
            assert desk.post(reverse(f"organiser:{name}", args=[subject.pk])).status_code == 404


@pytest.mark.parametrize(
    ("typed", "table"),
    [
        ("", [50, 150, 250, 350, 500, 650, 800, 1000, 1250, 1500]),
        ("0 10 20, 30 40 50 60 70 80 90", list(range(0, 100, 10))),
    ],
)
def test_burraco_is_ranked_by_the_usual_victory_points_or_the_clubs_own(create, typed, table):
    create({"game": "burraco", "stage-format": "swiss", "stage-victory_points": typed})
    stage = Tournament.objects.get().stages.get()
    assert (stage.rank_by, stage.victory_points) == ("victory-points", table)
    assert stage.tiebreaks == ["point-difference", "head-to-head"]
