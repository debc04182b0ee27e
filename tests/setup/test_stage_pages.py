import pytest
from django.urls import reverse

from tests.factories import drawn, fresh, make_tournament, play_out, step
from tests.helpers.settings import as_shown, submit
from tournaments.formats.registry import FORMATS
from tournaments.models import Tournament
from tournaments.setup.stages import options_of

GROUPS = [{"format": "round-robin", "groups": 2, "qualify": 1}, {"format": "knockout"}]


@pytest.fixture
def create(desk, club):
    url = reverse("organiser:tournament_new", args=[club.pk])
    return lambda changes: submit(desk, url, {"name": "Coppa"} | changes)


@pytest.fixture
def change(desk):
    return lambda tournament, changes: submit(
        desk, reverse("organiser:settings", args=[tournament.pk]), changes
    )


def stored(*names):
    return [
        tuple(getattr(s, name) for name in names) for s in Tournament.objects.get().stages.all()
    ]


@pytest.mark.parametrize(
    ("variant", "name"),
    [(variant, name) for name in FORMATS for variant in FORMATS[name].variants],
)
def test_each_format_starts_with_the_services_defaults(create, club, variant, name):
    create({"variant": variant, "stage-format": name})
    stage = Tournament.objects.get().stages.get()
    bare = make_tournament(
        club=club, variant=variant, format=name, seeding=None, details={"hands_in": "games-won"}
    )
    assert options_of(stage) == options_of(bare.stages.get())


def test_groups_then_knockout_is_one_choice(create):
    create({"stage-format": "groups"})
    assert stored("format", "groups") == [("round-robin", 4), ("knockout", 1)]


def test_any_qualifying_stage_can_be_followed_by_another(create):
    formats = {"stage-format": "swiss", "stage2-format": "round-robin", "stage3-format": "knockout"}
    hidden = {"stage4-format": "swiss", "stage4-rounds": "x", "stage2-heads": "3"}
    create(formats | hidden | {"stage-qualify": "6", "stage2-qualify": "2"})
    expected = [("swiss", 6, 0), ("round-robin", 2, 0), ("knockout", None, 0)]
    assert stored("format", "qualify", "heads") == expected


@pytest.mark.parametrize(
    ("changes", "errors"),
    [
        ({"stage2-length": "best_of", "stage2-best_of": "4"}, [[], ["best_of"], [], []]),
        ({"stage-group_count": "0"}, [["group_count"], [], [], []]),
        ({"stage-group_count": ""}, [["group_count"], [], [], []]),
        ({"variant": "chiamata"}, [["format"], [], [], []]),
    ],
)
def test_a_refusal_is_shown_on_the_stage_and_field_at_fault(create, changes, errors):
    response = create({"stage-format": "groups"} | changes)
    assert [list(form.errors) for form in response.context["stages"]] == errors


def test_the_usual_tie_breaks_and_length_follow_a_change_of_format(change, club):
    tournament = make_tournament(club=club, format="swiss")
    change(tournament, {"variant": "chiamata", "stage-format": "tables"})
    assert stored("tiebreaks", "best_of", "games") == [(["games-won", "head-to-head"], None, 5)]


def test_points_may_be_typed_with_a_comma(create):
    create({"stage-format": "swiss", "stage-win_points": "1", "stage-draw_points": "0,5"})
    assert stored("win_points", "draw_points") == [(1, 0.5)]


def test_a_stage_can_be_removed_and_added_until_it_is_drawn(change, club):
    tournament = drawn(4, club=club, stages=GROUPS)
    change(tournament, {"stage2-format": ""})
    assert stored("format", "groups") == [("round-robin", 2)]
    change(tournament, {"stage2-format": "double-knockout", "stage-qualify": "2"})
    assert stored("format", "qualify") == [("round-robin", 2), ("double-knockout", None)]


def test_who_goes_through_is_locked_once_the_next_stage_is_drawn(change, club):
    tournament = step(play_out(drawn(4, club=club, stages=GROUPS)))
    before = [options_of(stage) for stage in tournament.stages.all()]
    change(tournament, {"venue": "Bar Sport", "stage-qualify": "2", "stage2-format": ""})
    assert fresh(tournament).venue == "Bar Sport"
    assert [options_of(stage) for stage in tournament.stages.all()] == before


def test_chiamata_multipliers_are_plain_fields_that_survive_a_save(create, change):
    bids = {"bid_0": "71", "bid_1": "81", "cappotto_multiplier": "2"}
    create({"variant": "chiamata", "stage-format": "tables"} | bids)
    change(Tournament.objects.get(), {"tables": "6", "pace": "review"})
    saved = Tournament.objects.values_list(
        "bid_multipliers", "cappotto_multiplier", "tables", "pace"
    )
    assert saved.get() == ([[71, 2], [81, 3]], 2, 6, "review")


def test_the_form_leaves_out_unused_stages_and_other_time_zones(desk, club):
    url = reverse("organiser:settings", args=[make_tournament(club=club, stages=GROUPS).pk])
    page = desk.get(url).text
    assert len(page.encode()) < 80_000
    assert 'name="stage2-length"' in page
    for part, wanted in [("stage3", 'name="stage3-length"'), ("time_zone", "Asia/Tokyo")]:
        assert wanted not in page
        assert wanted in desk.get(url, {"part": part}).text
        assert wanted in desk.get(url, {"whole": "1"}).text


@pytest.mark.parametrize("name", ["knockout", "heat", "swiss", "round-robin", "double-knockout"])
def test_a_stage_chosen_without_its_fields_takes_what_they_suggest(desk, club, name):
    url = reverse("organiser:tournament_new", args=[club.pk])
    chosen = {"name": "Coppa", "stage-format": "swiss", "stage2-format": name}
    whole = as_shown(desk.get(url)) | chosen
    short = {key: whole[key] for key in whole if not key.startswith("stage2-")}
    for typed in (whole, short | chosen | {"stage2-left_out": "1"}):
        assert desk.post(url, typed).status_code == 302
    first, second = (options_of(one.stages.get(number=2)) for one in Tournament.objects.all())
    assert first == second
