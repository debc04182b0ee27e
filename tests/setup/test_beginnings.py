"""What a new tournament begins from, and a draw from an urn."""

import pytest
from django.urls import reverse

from tests.factories import drawn, enter, finish, make_club, make_tournament, names, playable, send
from tests.helpers.settings import submit
from tournaments.models import Tournament
from tournaments.setup.stages import options_of


@pytest.fixture
def create(desk, club):
    def create(query, changes=None):
        url = reverse("organiser:tournament_new", args=[club.pk]) + query
        assert submit(desk, url, {"name": "Coppa"} | (changes or {})).status_code == 302
        return Tournament.objects.get(name="Coppa")

    return create


@pytest.mark.parametrize(
    ("kind", "variant", "stages"),
    [
        ("evening", "pairs", [("knockout", 1, None)]),
        ("groups", "pairs", [("round-robin", 4, None), ("knockout", 1, None)]),
        ("heats", "pairs", [("knockout", 1, 2)]),
        ("districts", "pairs", [("calendar", 1, None)]),
        ("chiamata", "chiamata", [("tables", 1, None)]),
        ("unknown", "pairs", [("knockout", 1, None)]),
    ],
)
def test_each_plain_choice_needs_only_a_name(create, kind, variant, stages):
    tournament = create(f"?kind={kind}")
    assert tournament.variant == variant
    assert [(s.format, s.groups, s.stop_at) for s in tournament.stages.all()] == stages


def test_a_past_tournament_gives_its_settings_and_none_is_locked(create, club):
    stages = [{"format": "knockout", "stop_at": 4}, {"format": "swiss", "best_of": 1}]
    details = {"venue": "Bar Sport", "reporting": "off", "hands_in": "card-points", "fee": 5}
    past = finish(drawn(6, club=club, stages=stages, details=details))
    copy = create(f"?like={past.pk}", {"stage-stop_at": "8"})
    assert {name: getattr(copy, name) for name in details} == details
    first, second = copy.stages.all()
    assert (first.stop_at, second.format, second.best_of, second.rounds) == (8, "swiss", 1, None)


def test_another_clubs_tournament_is_not_copied(create):
    other = make_tournament(club=make_club(), details={"venue": "Altrove"})
    assert create(f"?like={other.pk}").venue == ""


def test_a_preliminary_round_is_chosen_on_the_form_and_survives_a_save(create, desk):
    chosen = {"stage-format": "heat", "stage-stop_at": "16", "stage2-format": "knockout"}
    tournament = create("", chosen)
    before = [options_of(stage) for stage in tournament.stages.all()]
    assert [stage["stop_at"] for stage in before] == [16, None]
    assert submit(desk, reverse("organiser:settings", args=[tournament.pk]), {}).status_code == 302
    assert [options_of(stage) for stage in tournament.stages.all()] == before


@pytest.fixture
def urn(desk, club):
    tournament = make_tournament(7, club=club, seeding="random")
    url = reverse("organiser:entrant_urn", args=[tournament.pk])
    assert url in desk.get(reverse("organiser:entrants", args=[tournament.pk])).text
    return tournament, lambda order: desk.post(url, {"order": order})


def test_the_numbers_out_of_an_urn_make_the_bracket(urn):
    tournament, send = urn
    send("5-2\n07, 1\n3 6")
    expected = [["E5", "E2"], ["E7", "E1"], ["E3", "E6"]]
    assert [names(match) for match in playable(tournament)] == expected
    assert "already been made" in send("1 2 3 4 5 6 7").text


@pytest.mark.parametrize(
    ("order", "message"),
    [("1 2 9", "the number “9”"), ("1 2 1", "1 is there twice"), ("1 2 3 4 5", "urn: 6, 7")],
)
def test_a_slip_at_the_urn_is_named(urn, order, message):
    tournament, send = urn
    assert message in send(order).text
    assert playable(tournament) == []


@pytest.mark.parametrize(("pairs", "rounds"), [(2, 1), (3, 2), (7, 3)])
def test_a_burraco_evening_needs_only_a_name_whatever_the_field(create, pairs, rounds):
    tournament = create("?kind=burraco")
    enter(tournament, *(f"E{n}" for n in range(pairs)))
    deals = [{"game": "burraco", "points": [100, -50]}] * 3
    finish(tournament, lambda match: send(match, *deals))
    assert [(s.format, s.rounds, s.rank_by, s.carry_over) for s in tournament.stages.all()] == [
        ("mitchell", rounds, "victory-points", False),
        ("danese", 1, "victory-points", True),
    ]


@pytest.mark.parametrize(
    "match",
    [
        {"best_of": 1},
        {"games": 4, "decided_by": "total"},
        {"best_of": 3, "game_names": ["Tressette", "Briscola"]},
    ],
)
def test_a_later_stage_has_the_match_of_the_one_before(create, match):
    typed = {f"stage-{name}": value for name, value in match.items()}
    typed["stage-game_names"] = ", ".join(match.get("game_names", []))
    by_form = create("?kind=groups", typed | {"stage-length": next(iter(match))})
    by_service = make_tournament(stages=[{"format": "swiss", **match}, {"format": "knockout"}])
    for tournament in (by_form, by_service):
        assert match.items() <= options_of(tournament.stages.last()).items()


@pytest.mark.parametrize("own", [{"games": 4, "decided_by": "games"}, {"best_of": 3}])
def test_saving_the_settings_keeps_a_later_stages_own_match(desk, club, own):
    first = {"format": "swiss", "games": 4, "decided_by": "total"}
    tournament = make_tournament(club=club, stages=[first, {"format": "knockout", **own}])
    assert submit(desk, reverse("organiser:settings", args=[tournament.pk]), {}).status_code == 302
    assert own.items() <= options_of(tournament.stages.last()).items()
