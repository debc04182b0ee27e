from datetime import UTC, datetime

import pytest
from django.utils import translation

from tests.factories import (
    drawn,
    favourite_wins,
    finish,
    fresh,
    make_tournament,
    playable,
    send,
    step,
)
from tests.helpers.api_client import Api
from tests.helpers.archives import exported, imported
from tests.helpers.desk import get, post, text
from tests.helpers.reading import words_on
from tournaments.accounts.clubs import update_club
from tournaments.entrants.services import Entry, add_entrants, draw_teams, remove_entrant
from tournaments.models import Match, Player, Round
from tournaments.play import steps
from tournaments.players.anonymising import anonymise_player
from tournaments.players.services import PlayerChoice, save_player
from tournaments.prizes.selectors import awardees, special_prizes
from tournaments.prizes.services import give_prize
from tournaments.setup.services import create_tournament, settings_of, update_tournament
from tournaments.sharing.article import article
from tournaments.sharing.news import as_text
from tournaments.sharing.selectors import Reporter
from tournaments.web.refusals import Conflict

pytestmark = pytest.mark.usefixtures("db")
PRIZES = {"prizes": "Oldest pair\n\n Last  place", "place_prizes": ["Ham"]}
OCCASION = {"starts_at": datetime(2026, 6, 20, 19, tzinfo=UTC), "venue": "Bar Sport"}


def give(tournament, prize, number):
    give_prize(tournament, prize, tournament.entrants.get(number=number).pk, actor=None)


def given(tournament):
    return [(one.name, one.entrant and one.entrant.number) for one in special_prizes(tournament)]


def italian(tournament):
    with translation.override("it"):
        return article(tournament)


def test_a_prize_reaches_the_microphone_the_certificates_and_the_chat(club, desk):
    tournament = make_tournament(4, club=club, format="round-robin", details=PRIZES)
    last = {"prize": "Last place", "entrant": tournament.entrants.get(number=4).pk}
    post(desk, "special_prizes", tournament, **last)
    assert "Special prize" not in text(get(desk, "room_certificates", tournament))
    finish(tournament, favourite_wins)
    read = text(get(desk, "desk", tournament)).split("The list for the microphone")[1]
    order = ["still to give: Oldest pair", "Last place", "E4", "E3", "E2", "E1", "Prize: Ham"]
    assert sorted(order, key=read.index) == order
    assert text(get(desk, "room_certificates", tournament)).count("Last place") == 1
    assert "*Special prizes*\n• E4 (Last place)" in as_text(Reporter(tournament).news())
    assert "The special prize “Last place” went to" in text(get(desk, "afterwards", tournament))
    post(desk, "special_prizes", tournament, take_back="", **last)
    assert given(tournament) == [("Oldest pair", None), ("Last place", None)]


def test_the_api_gives_a_prize_once(club, organiser):
    tournament, api = make_tournament(2, club=club, details=PRIZES), Api(organiser)
    url, (first, second) = f"tournaments/{tournament.pk}/", tournament.entrants.all()

    def send(action, entrant, prize="Last place"):
        body = {"prize": prize, "entrant": entrant}
        return api.send("POST", f"{url}special-prizes/{action}/", body).status_code

    assert [send("give", pk) for pk in (first.pk, first.pk, second.pk, "x")] == [204, 204, 409, 400]
    assert send("give", first.pk, "Unheard of") == 400
    assert [send("take-back", first.pk), send("give", second.pk)] == [204, 204]
    listed = api.send("GET", f"{url}special-prizes/").json()["results"]
    assert [one["entrant"] for one in listed] == [None, second.pk]
    assert api.send("GET", f"{url}article.txt").status_code == 409
    finish(tournament, favourite_wins)
    called = api.send("GET", f"{url}prize-giving/").json()["results"]
    assert [one["special"] or one["rank"] for one in called] == ["Last place", 2, 1]
    assert "2 players took part." in api.send("GET", f"{url}article.txt").text


def test_a_given_prize_may_be_reordered_but_not_reworded():
    tournament = make_tournament(4, details=PRIZES)
    give(tournament, "Oldest pair", 2)
    with pytest.raises(Conflict, match="“Oldest pair” has been given"):
        update_tournament(tournament, {"prizes": "Youngest pair\nLast place"}, actor=None)
    update_tournament(tournament, {"prizes": "Spoon\nOldest pair\nOldest pair"}, actor=None)
    give(tournament, "Oldest pair", 3)
    assert given(tournament) == [("Spoon", None), ("Oldest pair", 2), ("Oldest pair", 3)]
    remove_entrant(tournament.entrants.get(number=2), actor=None)
    assert given(tournament) == [("Spoon", None), ("Oldest pair", 3), ("Oldest pair", None)]


def test_an_archive_keeps_the_winners_and_a_copy_does_not():
    tournament = make_tournament(4, details=PRIZES)
    give(tournament, "Last place", 3)
    assert given(imported(exported(tournament))) == [("Oldest pair", None), ("Last place", 3)]
    copy = create_tournament(tournament.club, *settings_of(fresh(tournament)), actor=None)
    assert given(copy) == [("Oldest pair", None), ("Last place", None)]


def test_a_name_in_a_prize_is_shortened_and_anonymised(club):
    prize = "Cup from Zenobio Quagliarella"
    tournament = make_tournament(2, club=club, details={"prizes": prize})
    player = Player.objects.filter(entries__tournament=tournament).first()
    player.name = "Zenobio Quagliarella"
    save_player(player, actor=None)
    give(tournament, prize, 1)
    finish(tournament, favourite_wins)
    update_club(club, name=club.name, time_zone=club.time_zone, short_names=True, actor=None)
    for shown in (article(tournament), as_text(Reporter(tournament).news())):
        assert "Cup from Zenobio Q." in shown
        assert "Quagliarella" not in shown
    anonymise_player(Player.objects.get(pk=player.pk), actor=None)
    ((name, winner),) = given(fresh(tournament))
    assert ("Zenobio" in name, winner) == (False, 1)


def test_the_article_of_a_knockout():
    tournament = make_tournament(4, variant="pairs", format="knockout", details=OCCASION)
    assert italian(tournament) == ""
    finish(tournament, favourite_wins)
    occasion, outcome = italian(tournament).split("\n\n")
    assert occasion == (
        "Bar Sport \N{EN DASH} Si è disputato sabato 20 giugno 2026 il torneo di briscola "
        "«Torneo di prova». Hanno partecipato 4 coppie."
    )
    assert outcome.startswith("Hanno vinto ")
    assert "(«E1»), che in finale hanno battuto " in outcome
    assert "(«E2») per 2 a 0. Terzo posto a pari merito per " in outcome


@pytest.mark.parametrize(
    ("format_", "has_final"), [("round-robin", False), ("swiss", False), ("double-knockout", True)]
)
def test_the_article_has_a_final_only_if_one_was_played(format_, has_final):
    tournament = make_tournament(4, format=format_)
    finish(tournament, favourite_wins)
    assert italian(tournament).startswith("Si è concluso il torneo di briscola «Torneo di prova».")
    assert ("in finale" in italian(tournament)) == has_final


def test_a_final_that_was_not_played_has_no_score():
    forfeited, agreed = drawn(4, format="knockout"), drawn(4, format="knockout")
    for tournament in (forfeited, agreed):
        for match in playable(tournament):
            favourite_wins(match)
    (final,) = playable(forfeited)
    send(final, forfeit=[1])
    step(forfeited)
    assert "è stata assegnata a tavolino." in italian(forfeited)
    steps.end(fresh(agreed), actor=None)
    assert "in anticipo" in italian(agreed)
    assert "Primo posto a pari merito" in italian(agreed)
    assert "battuto" not in italian(forfeited) + italian(agreed)


def test_a_heat_has_qualifiers_and_no_winner(club, desk):
    heat = finish(drawn(4, club=club, stop_at=2), favourite_wins)
    assert italian(heat).endswith("\n\nQualificazione alla finale per E1 e per E2.")
    for page in ("desk", "afterwards", "room_certificates"):
        assert "Winners" not in text(get(desk, page, heat))


def test_where_districts_compete_the_article_names_them():
    tournament = make_tournament(4, format="round-robin", details={"districts_compete": True})
    tournament.entrants.update(affiliation="Borgo")
    tournament.entrants.filter(number__gt=2).update(affiliation="Centro")
    finish(tournament, favourite_wins)
    assert italian(tournament).endswith("\n\nPrimo posto per Borgo. Secondo posto per Centro.")


def test_the_article_of_chiamata_names_the_game():
    tournament = finish(drawn(5, variant="chiamata", format="tables", rounds=1))
    assert "briscola chiamata «Torneo di prova». Hanno partecipato 5 giocatori." in italian(
        tournament
    )


def test_a_tournament_of_several_days_is_not_said_to_have_taken_one():
    tournament = finish(drawn(2, details=OCCASION))
    Round.objects.update(starts_at=datetime(2026, 6, 27, 19, tzinfo=UTC))
    assert "iniziato sabato 20 giugno 2026." in italian(tournament)


def test_a_correction_that_reopens_it_keeps_the_prize_and_withholds_the_article():
    tournament = finish(drawn(2, details=PRIZES))
    give(tournament, "Last place", 2)
    send(Match.objects.get(), 70, confirm=True)
    assert (article(tournament), awardees(fresh(tournament))) == ("", [])
    assert given(tournament)[1] == ("Last place", 2)


def test_special_prizes_are_announced_everywhere(club):
    tournament = make_tournament(club=club, details=PRIZES)
    pages = [words_on(page, tournament) for page in ("tournament", "regulation", "print_advert")]
    for shown in (*pages, as_text(Reporter(tournament).news())):
        assert "Oldest pair" in shown


def test_a_prize_follows_its_winner_into_a_team():
    tournament = make_tournament(variant="pairs", details=PRIZES)
    add_entrants(
        tournament, [Entry([PlayerChoice(name)], alone=True) for name in ("Ada", "Ugo")], actor=None
    )
    give(tournament, "Oldest pair", 1)
    give(tournament, "Last place", 2)
    draw_teams(tournament, actor=None)
    assert {number for _prize, number in given(tournament)} == {tournament.entrants.get().number}


@pytest.mark.parametrize(("lowest_wins", "score"), [(False, "41 a 33"), (True, "33 a 41")])
def test_the_final_of_another_game_has_its_own_score(lowest_wins, score):
    details = {"game": "marafone", "game_target": 41, "lowest_wins": lowest_wins}
    tournament = drawn(2, variant="pairs", best_of=1, details=details)
    send(playable(tournament)[0], {"score": [41, 33]})
    written = italian(finish(tournament))
    assert "il torneo di marafone" in written
    assert written.endswith(f" per {score}.")
