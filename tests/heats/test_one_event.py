"""To the public, heats and their final are one event."""

from collections import Counter
from random import Random

import pytest
from django.urls import reverse

from tests import factories as f
from tests.helpers.reading import words_on
from tournaments.bin.services import delete_tournament
from tournaments.entrants.services import update_entrant
from tournaments.formats.draws import Candidate, DrawRequest
from tournaments.formats.matches import FromSeed, winner_of
from tournaments.formats.registry import FORMATS, draw
from tournaments.heats.services import bring_in
from tournaments.heats.views import QualifiersForm
from tournaments.models import Rating
from tournaments.setup.services import update_tournament


def heat(club, names="A B C D", stop_at=2):
    options = {"stop_at": stop_at, "best_of": 1, "details": {"name": "Lunedì"}}
    return f.finish(f.drawn(names.split(), club=club, **options), f.favourite_wins)


@pytest.fixture
def final(club):
    return f.make_tournament(club=club, details={"name": "Sabato"})


def test_a_finished_heat_names_its_qualifiers_and_gives_no_title(club, desk):
    monday = heat(club)
    player = f.entrant(monday, "A").members.get().player
    pages = {"tournament": monday, "screen": monday, "honours": club, "player": player}
    for page, subject in pages.items():
        words = words_on(page, subject)
        assert "Through to the final" in words
        assert "Joint first" not in words
    for page in ("desk", "room_certificates"):
        assert "Through to the" in desk.get(reverse(f"organiser:{page}", args=[monday.pk])).text
    assert {one.titles for one in Rating.objects.all()} == {0}


def test_a_table_is_a_heat_only_while_it_feeds_a_final(club, final):
    table = f.drawn(["A", "B", "C"], club=club, format="round-robin", best_of=1)
    table = f.finish(table, f.favourite_wins)
    bring_in(final, [table], 2, actor=None)
    assert "Through to the final A B" in words_on("tournament", table)
    assert not Rating.objects.filter(titles=1).exists()
    delete_tournament(final, actor=None)
    assert "The tournament goes to A" in words_on("tournament", table)
    assert Rating.objects.filter(titles=1).count() == 1


def test_the_regulations_name_each_other_only_while_public(club, final):
    monday = heat(club)
    assert "The best 2 go through to the final." in words_on("regulation", monday)
    bring_in(final, [monday], None, actor=None)
    assert "The best 2 go through to “Sabato”." in words_on("regulation", monday)
    assert "The best 2 of “Lunedì” qualify" in words_on("regulation", final)
    update_tournament(final, {"visibility": "private"}, actor=None)
    assert "Sabato" not in words_on("regulation", monday)
    update_tournament(final, {"visibility": "public"}, actor=None)
    delete_tournament(monday, actor=None)
    assert "Lunedì" not in words_on("regulation", final)


def test_the_final_proposes_the_number_at_which_its_heats_stopped(club, final):
    heats = [heat(club)]
    assert QualifiersForm(None, final)["places"].value() == 2
    heats.append(heat(club, "E F G H I J", stop_at=3))
    assert QualifiersForm(None, final)["places"].value() is None
    assert len(bring_in(final, heats, None, actor=None)) == 5


def first_meetings(result):
    """The sets of seeds within which somebody's first match may fall."""
    first = {
        winner_of(match.key): {one.number for one in match.sources if isinstance(one, FromSeed)}
        for match in result.matches
        if match.round == 1
    }
    circles = dict(first)
    for match in result.matches:
        feeding = [first[one] for one in match.sources if one in first]
        if len(feeding) == 2 and min(map(len, feeding)) == 1:
            circles[match.sources[0]] = set.union(*feeding)
            del circles[match.sources[1]]
    return list(circles.values())


@pytest.mark.parametrize("format", ["knockout", "double-knockout"])
def test_nobody_can_open_against_a_clubmate_if_any_draw_avoids_it(format):
    rng, tried = Random(1), 0
    for case in range(600):
        size, clubs = rng.randint(3, 40), ["", *"abcdefgh"[: rng.randint(1, 8)]]
        field = tuple(Candidate(f"e{n}", club=rng.choice(clubs)) for n in range(size))
        options = {"keep_apart": rng.choice(["first-round", "always"])}
        if format == "knockout" and size > 5:
            options["stop_at"] = rng.choice([None, 2, 3, 5])
        latest, seeded = len(FORMATS[format].algorithms), rng.choice([0, 2, size])
        result = draw(DrawRequest(format, case, field, options, latest, seeded))
        club_of, circles = {one.seed: one.club for one in result.field}, first_meetings(result)
        if max(Counter(filter(None, club_of.values())).values(), default=0) <= len(circles):
            tried += 1
            for circle in circles:
                met = [club_of[seed] for seed in circle if club_of[seed]]
                assert len(met) == len(set(met)), case
    assert tried > 300


@pytest.mark.parametrize("seed", range(6))
def test_a_round_that_is_drawn_afresh_parts_clubmates_who_had_byes(club, seed):
    tournament = f.make_tournament(list("ABCDE"), club=club, redraw=True, best_of=1)
    tournament.stages.update(random_seed=seed)
    for name in "AB":
        update_entrant(f.entrant(tournament, name), affiliation="Borgo", actor=None)
    f.step(f.play_out(f.step(tournament)))
    second = tournament.stages.get().matches.filter(round__number=2)
    assert [{"A", "B"} == set(f.names(match)) for match in second] == [False, False]


def test_bringing_the_same_heat_in_again_says_that_nobody_is_new(club, desk, final):
    typed = {"sources": [heat(club).pk], "places": 2}
    address = reverse("organiser:entrant_qualifiers", args=[final.pk])
    assert "2 entrants added." in desk.post(address, typed, follow=True).text
    assert "There are no new qualifiers" in desk.post(address, typed, follow=True).text


def test_a_certificate_speaks_of_one_qualifier_in_italian(club, desk):
    address = reverse("organiser:room_certificates", args=[heat(club).pk])
    text = desk.get(address, headers={"Accept-Language": "it"}).text
    assert "In finale" in text
    assert "Vanno in finale" not in text
