"""The regulation says what the settings say: on its page, on paper, in the API and in the form."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags

from tests.factories import make_tournament
from tests.helpers.settings import as_shown
from tournaments.formats.options import OPTIONS, QUALIFYING
from tournaments.formats.registry import FORMATS
from tournaments.formats.sheets import variants_with
from tournaments.models import Stage, Tournament
from tournaments.play.words.formats import FORMAT_WORDS
from tournaments.setup.regulation import write_regulation
from tournaments.setup.services import create_tournament, try_settings

SAVIANO = [
    {
        "format": "drawn",
        "matches_each": 4,
        "best_of": 5,
        "win_points": 3,
        "score_points": {"3-2": 2, "2-3": 1},
        "tiebreaks": ["games-won", "game-difference"],
        "qualify": 24,
        "keep_apart": "never",
    },
    {"format": "knockout", "best_of": 5},
]


def articles(tournament, stages=()):
    return [
        (one.title, " ".join(filter(None, [one.text, *map(str, one.entries), one.closing])))
        for part in write_regulation(tournament, stages)
        for one in part.articles
    ]


def tried(stages, **details):
    built = try_settings(Tournament(), details, stages)
    return articles(built[0].tournament, built)


def test_it_states_a_whole_regulation_in_italian(club):
    details = {
        "name": "Coppa",
        "hands_in": "games-won",
        "starts_at": datetime(2030, 6, 21, 19, tzinfo=UTC),
        "venue": "Bar Centrale",
        "fee": Decimal("12.50"),
        "place_prizes": ["Un prosciutto", "Un salame", "Vino", "Vino"],
    }
    tournament = create_tournament(club, details, SAVIANO, actor=None)
    with translation.override("it"):
        text = articles(tournament)
    assert text[0][1] == (
        "Si gioca a briscola a coppie. Si comincia venerdì 21 giugno 2030 alle 21:00. "
        "Sede di gioco: Bar Centrale. L’iscrizione costa 12,50 € a coppia."
    )
    for (title, said), (expected, *facts) in zip(
        [*text[1:7], text[-1]],
        [
            ("Formula", "sorteggiati", "4 incontri a testa"),
            ("Incontri", "3 su 5", "partite vinte"),
            ("Classifica", "2 per il 3-2; 1 per il 2-3", "la vittoria vale 3"),
            ("A pari punti", "nell’ordine: Partite vinte.", "Differenza partite.", "spareggio"),
            ("Passaggio del turno", "primi 24 posti", "I primi 8 posti", "altri 16"),
            ("Formula", "eliminazione diretta"),
            ("Premi", "1° Un prosciutto 2° Un salame 3°-4° Vino"),
        ],
        strict=True,
    ):
        assert (title, [fact for fact in facts if fact not in said]) == (expected, [])


OTHER_VALUES = {
    "game_names": ["tressette"],
    "tiebreaks": ["lot"],
    "score_points": {"2-1": 1},
    "qualify_extra": 1,
    "draw_points": 0.5,
    "victory_points": list(range(10)),
}
NEEDS = {
    "rank_by": {"games": 4},
    "victory_points": {"games": 4, "rank_by": "victory-points"},
    "decided_by": {"games": 4},
    "final_rounds": {"final_best_of": 5},
    "qualify_extra": {"groups": 3},
    "extra_from": {"groups": 3, "qualify_extra": 1},
    "bye_points": {"matches_each": 3},
}


def other_values(name):
    option = OPTIONS[name]
    if name in OTHER_VALUES:
        return [OTHER_VALUES[name]]
    if option.kind is bool:
        return [not option.default]
    return [choice for choice in option.choices if choice != option.default] or [7]


@pytest.mark.parametrize("format_", FORMATS.values(), ids=FORMATS)
def test_every_option_that_a_format_takes_changes_the_text(format_):
    assert FORMAT_WORDS[format_.name].rule
    silent = []
    for name in format_.options:
        variant = next((v for v in format_.variants if v in variants_with(name)), None)
        first = {"format": format_.name, **NEEDS.get(name, {})}
        later = [{"format": format_.name}] if name in QUALIFYING else []
        earlier = [first] if name == "carry_over" else []
        for value in other_values(name) if variant else ():
            if (name, value) == ("seeding", "as-listed") and format_.rotates:
                continue  # refused
            before = tried([*earlier, first, *later], variant=variant)
            if tried([*earlier, first | {name: value}, *later], variant=variant) == before:
                silent.append((name, value))
    assert silent == []


@pytest.mark.parametrize(
    ("variant", "change"),
    [
        ("pairs", {"hands_in": "games-won"}),
        ("pairs", {"hands_in": "free-scores"}),
        ("pairs", {"signals": "banned"}),
        ("pairs", {"direction": "clockwise"}),
        ("pairs", {"pack": "french"}),
        ("pairs", {"patta": "stands"}),
        ("pairs", {"trump_swap": True}),
        ("pairs", {"other_rules": "No smoking."}),
        ("pairs", {"prizes": "A ham"}),
        ("pairs", {"fee": Decimal(0)}),
        ("pairs", {"entrant_cap": 32}),
        ("chiamata", {"all_pass": "doubled"}),
        ("chiamata", {"bid_multipliers": [[71, 2]]}),
        ("chiamata", {"cappotto_multiplier": 2}),
    ],
    ids=str,
)
def test_every_house_rule_changes_the_text(variant, change):
    stages = [{"format": "tables" if variant == "chiamata" else "knockout"}]
    assert tried(stages, variant=variant, **change) != tried(stages, variant=variant)


def test_an_option_that_the_format_ignores_is_not_stated():
    ignored = {"qualify": 4, "home_and_away": True, "win_points": 3, "rounds": 5}
    assert tried([{"format": "knockout", **ignored}]) == tried([{"format": "knockout"}])


@pytest.mark.parametrize(
    ("stages", "expected"),
    [
        ([{"format": "round-robin", "groups": 4}], "The best 2 of each group go through."),
        (
            [{"format": "round-robin", "groups": 3, "qualify": 1, "qualify_extra": 1}],
            "The winner of each group goes through. "
            "So does the best of those placed next, on the average per match.",
        ),
        (
            [{"format": "swiss", "qualify": 6}],
            "The best 6 go through. The best 2 of them skip the first round of the bracket, "
            "which the other 4 play.",
        ),
        ([{"format": "knockout", "stop_at": 8}], "Those who are left go through."),
    ],
)
def test_it_says_who_goes_through_to_a_knockout(stages, expected):
    assert dict(tried([*stages, {"format": "knockout"}]))["Who goes through"] == expected


def test_the_page_the_sheet_and_the_api_agree_and_keep_text_as_text(client, club):
    details = {"name": "Coppa", "other_rules": "<b>No</b> smoking"}
    tournament = create_tournament(club, details, SAVIANO, actor=None)
    parts = client.get(f"/api/v1/tournaments/{tournament.pk}/regulation/").json()["parts"]
    headings = [part["heading"] for part in parts]
    assert headings[1:3] == ["Stage 1: Drawn opponents", "Stage 2: Knockout"]
    for name in ("regulation", "print_regulation"):
        page = client.get(reverse(f"public:{name}", args=[tournament.pk])).text
        assert "&lt;b&gt;No&lt;/b&gt; smoking" in page
        assert all(one["text"] in page for one in parts[1]["articles"])
    overview = client.get(reverse("public:tournament", args=[tournament.pk])).text
    assert reverse("public:regulation", args=[tournament.pk]) in overview


def test_a_private_tournaments_regulation_is_private(client, club):
    details = {"name": "Coppa", "visibility": "private"}
    pk = create_tournament(club, details, SAVIANO, actor=None).pk
    paths = [f"/t/{pk}/regulation/", f"/t/{pk}/print/regulation/"]
    paths.append(f"/api/v1/tournaments/{pk}/regulation/")
    assert [client.get(path).status_code for path in paths] == [404] * 3


def preview(desk, page, route, pk, typed):
    fields = as_shown(desk.get(reverse(f"organiser:{page}", args=[pk])))
    answer = desk.post(reverse(f"organiser:{route}", args=[pk]), fields | typed)
    return " ".join(strip_tags(answer.text).split())


def test_the_form_shows_it_before_there_is_a_name_and_stores_nothing(desk, club):
    typed = {"stage-length": "best_of", "stage-best_of": "5"}
    text = preview(desk, "tournament_new", "regulation_of_new", club.pk, typed)
    assert "the first to win 3 takes it" in text
    assert (Tournament.objects.count(), Stage.objects.count()) == (0, 0)


def test_the_settings_show_a_change_without_saving_it(desk, club):
    tournament = make_tournament(club=club)
    typed = {"stage-third_place": "on", "venue": "Bar Centrale"}
    text = preview(desk, "settings", "regulation_of_settings", tournament.pk, typed)
    assert "play for third place" in text
    assert "Venue: Bar Centrale." in text
    tournament.refresh_from_db()
    assert (tournament.venue, tournament.stages.get().third_place) == ("", False)


def test_the_form_names_what_keeps_it_from_being_written(desk, club):
    typed = {"stage-length": "best_of", "stage-best_of": "4"}
    text = preview(desk, "tournament_new", "regulation_of_new", club.pk, typed)
    assert "A best of 4 can end level" in text
