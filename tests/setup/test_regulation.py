"""The regulation says what the settings say: on its page, on paper, in the API and in the form."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags

from scoring.card_games import CARD_GAMES
from tests.factories import drawn, make_tournament
from tests.helpers.settings import as_shown
from tournaments.formats.options import OPTIONS, QUALIFYING
from tournaments.formats.registry import FORMATS
from tournaments.formats.sheets import OF_SOME_GAMES, games_with, variants_with
from tournaments.models import Stage, Tournament
from tournaments.models.tournaments import DETAILS
from tournaments.play.matches.cards import match_cards
from tournaments.play.matches.sheets import match_rules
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


@pytest.fixture(params=["en", "it"])
def language(request):
    with translation.override(request.param):
        yield request.param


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
def test_every_option_that_a_format_takes_changes_the_text(format_, language):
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
        ("pairs", {"lowest_wins": True}),
        ("three-hand", {"lowest_wins": True}),
        ("pairs", {"game": "scopa"}),
        ("chiamata", {"all_pass": "doubled"}),
        ("chiamata", {"bid_multipliers": [[71, 2]]}),
        ("chiamata", {"cappotto_multiplier": 2}),
    ],
    ids=str,
)
def test_every_house_rule_changes_the_text(variant, change, language):
    stages = [{"format": "knockout" if variant == "pairs" else "tables"}]
    assert tried(stages, variant=variant, **change) != tried(stages, variant=variant)


# What only announces or runs the event. Any other detail must be among those tried here.
DECIDES_NOTHING = {"name", "time_zone", "tables", "pace", "reporting", "registration"}
DECIDES_NOTHING |= {"announcement", "visibility", "description", "contact", "closes_at"}
DECIDES_NOTHING |= {"fee_per_player"}
DETAIL_VALUES = {
    "variant": ["singles"],
    "starts_at": [datetime(2030, 6, 21, tzinfo=UTC)],
    "venue": ["Bar"],
    "prizes": ["A ham"],
    "place_prizes": [["A ham"]],
    "fee": [Decimal(5)],
    "entrant_cap": [32],
    "other_rules": ["No smoking."],
    "bid_multipliers": [[[71, 2]]],
    "cappotto_multiplier": [2],
    "game_name": ["Pinnacola"],
    "game_target": [77],
}


def detail_values(name):
    field = Tournament._meta.get_field(name)
    if name in DETAIL_VALUES:
        return DETAIL_VALUES[name]
    return [value for value, _ in field.choices or ()] or [not field.default]


def applies(name, details):
    games = games_with(name) if name in OF_SOME_GAMES else CARD_GAMES
    fixed_by_the_game = name == "hands_in" and CARD_GAMES[details["game"]].usual_deals
    return (
        details["game"] in games
        and details["variant"] in variants_with(name)
        and not fixed_by_the_game
    )


@pytest.mark.parametrize("game", CARD_GAMES)
def test_every_setting_that_can_change_a_result_changes_the_text_in_every_game(game, language):
    silent = []
    for variant in {"pairs", *CARD_GAMES[game].variants} - {"singles", "triples"}:
        stages = [{"format": "round-robin" if variant == "pairs" else "tables"}]
        if variant == "three-hand":  # where its games are added up, a patta always counts
            stages[0]["best_of"] = 3
        usual = {"game": game, "variant": variant, "game_name": "Belote" * (game == "other")}
        base = try_settings(Tournament(), usual, stages)[0].tournament
        for name in set(DETAILS) - DECIDES_NOTHING - {"game", "variant"}:
            for value in detail_values(name) if applies(name, usual) else ():
                is_new = value != getattr(base, name)
                if is_new and tried(stages, **usual | {name: value}) == tried(stages, **usual):
                    silent.append((variant, name, value))
    assert silent == []


def test_a_level_game_is_provided_for_where_there_can_be_one():
    stages = [{"format": "round-robin", "best_of": 3}]
    belote = {"game": "other", "game_name": "Belote"}
    assert "A level game is played again" in tried(stages, **belote)[-1][1]
    assert "A level game stands" in tried(stages, **belote, patta="stands")[-1][1]
    assert "level game" not in tried(stages, **belote, game_target=501)[-1][1]


def test_chiamata_says_how_its_tables_are_scored_and_that_its_final_is_one_table():
    stages = [{"format": "tables", "rounds": 3, "ranking": "placings"}, {"format": "tables"}]
    text = tried(stages, variant="chiamata")
    heats, final = (" ".join(said for _, said in part) for part in (text[1:7], text[7:11]))
    for fact in ("seats 5", "5, 4, 3, 2, 1", "share the points", "only its totals"):
        assert fact in heats
    assert final.startswith("The 5 who go through play at one table. There is one round.")
    assert "starts again from zero" in final
    assert not any(word in final for word in ("drawn", "entries", "Sitting out"))


def test_one_knockout_has_three_lengths(db):
    lengths = {"best_of": 1, "final_best_of": 3, "final_rounds": 3, "title_best_of": 5}
    tournament = drawn(16, third_place=True, **lengths)
    played = {
        (card.round_name, match_rules(card.match).best_of) for card in match_cards(tournament)
    }
    assert played == {
        ("Round of 16", 1),
        ("Quarter-finals", 3),
        ("Semi-finals", 3),
        ("Third place", 1),
        ("Final", 5),
    }
    said = dict(articles(tournament))["Matches"]
    assert said.startswith("A match is a single game. From the quarter-finals it is the best of 3")
    assert "The final is the best of 5" in said
    assert "The match for third place: 1 game." in said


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
