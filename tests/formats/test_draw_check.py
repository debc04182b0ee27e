"""The public check notices a changed lot, and never doubts an honest draw."""

import pytest

from tests.factories import drawn, enter, entrant, make_club, play_out, step, table, win
from tests.released.releases import FIRST
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.formats import draws, knockout
from tournaments.formats.registry import FORMATS
from tournaments.history.recovering import recover_facts
from tournaments.models import Draw, Stage
from tournaments.play.conduct import conduct_of
from tournaments.play.draws.check import replay
from tournaments.play.draws.swaps import swap_entrants
from tournaments.play.steps import take_back

pytestmark = pytest.mark.usefixtures("db")

GROUPS = {"format": "round-robin", "seeding": "random", "groups": 2, "best_of": 1}
GROUPS |= {"tiebreaks": ["lot"]}


def reversed_lot(request, rng):
    entrants = [candidate.entrant for candidate in request.field]
    heads, rest = entrants[: request.seeded], entrants[request.seeded :]
    return heads + rng.sample(rest, len(rest))[::-1]


@pytest.fixture
def reverse_the_lot(monkeypatch):
    """It replaces the function's body, since each format holds the function itself."""
    return lambda: monkeypatch.setattr(draws.lot, "__code__", reversed_lot.__code__)


@pytest.fixture(params=["with its seed order", "as release 0.1 stored it"])
def verdicts(request):
    def of(tournament):
        stored = Draw.objects.filter(stage__tournament=tournament).order_by("stage__number")
        for one in stored if "release" in request.param else ():
            one.result.pop("seed_order", None)
            one.save()
        recover_facts(tournament)
        return [replay(one).same for one in stored.all()]

    return of


def swap(tournament, *who):
    swap_entrants(*(entrant(tournament, name) for name in who), actor=None)


@pytest.mark.parametrize(
    "name", [name for name in FORMATS if conduct_of(Stage(format=name)).by_lot]
)
def test_a_changed_lot_is_noticed(name, verdicts, reverse_the_lot):
    tournament = drawn(8, variant=FORMATS[name].variants[0], format=name, seeding="random")
    assert verdicts(tournament) == [True]
    reverse_the_lot()
    assert verdicts(tournament) == [False]


@pytest.mark.parametrize("name", FIRST.events)
def test_a_changed_lot_is_noticed_in_the_draws_that_the_release_stored(name, reverse_the_lot):
    export = FIRST.tournament(name, "half played")["export"]
    copy = import_tournament(make_club(), export.encode(), actor=None)
    stage = copy.stages.get(number=1)
    assert replay(stage.draws.first()).same
    reverse_the_lot()
    assert replay(stage.draws.first()).same == (stage.seeding == "entry-order")


def test_a_changed_placing_of_qualifiers_is_noticed(verdicts, monkeypatch):
    tournament = step(play_out(drawn(4, stages=[GROUPS, {"format": "knockout"}])))
    honest = knockout.separate_groups
    monkeypatch.setattr(knockout, "separate_groups", lambda *given: honest(*given)[::-1])
    assert verdicts(tournament) == [True, False]


def test_swaps_late_entries_redraws_and_an_import_leave_an_honest_draw_the_same(verdicts):
    tournament = drawn(5, stages=[GROUPS, {"format": "round-robin", "qualify": 2}])
    swap(tournament, "E1", "E2")
    take_back(tournament, actor=None, redraw=True)
    enter(tournament, "Late")
    swap(tournament, "E3", "Late")
    swap(tournament, "E3", "E4")
    step(play_out(tournament))
    swap(tournament, *list(table(tournament, 2))[:2])
    assert verdicts(tournament) == [True, True]
    take_back(tournament, actor=None)
    copy = import_tournament(make_club(), export_tournament(tournament)[1], actor=None)
    assert verdicts(tournament) == verdicts(copy) == [True]


@pytest.mark.parametrize("following", ["knockout", "swiss"])
def test_corrections_that_change_who_qualified_leave_an_honest_draw_the_same(verdicts, following):
    groups = GROUPS | {"qualify": 1, "qualify_extra": 1, "tiebreaks": ["point-difference"]}
    tournament = drawn(4, stages=[groups, {"format": following}])
    close, wide = tournament.stages.get(number=1).matches.all()
    win(close, points=62)
    win(wide, points=90)
    seeds = step(tournament).stages.get(number=2).seeds.values_list("entrant", "from_group")
    before = set(seeds.all())
    win(close, 1, points=110, confirm=True)
    assert before != set(seeds.all())
    assert verdicts(tournament) == [True, True]


def test_a_swap_made_after_the_upgrade_leaves_a_draw_of_the_first_release_the_same(verdicts):
    tournament = drawn(5, stages=[GROUPS])
    assert verdicts(tournament) == [True]
    swap(tournament, "E1", "E2")
    tournament.audit.all().delete()  # the history decides nothing
    assert replay(Draw.objects.get()).same
