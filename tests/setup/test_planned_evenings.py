"""The planner's promises, held against the real services."""

from collections import Counter
from itertools import product

import pytest

from tests.factories import drawn, finish, make_tournament, send, win
from tests.selection import one_in
from tournaments.formats.planner import Evening, propose
from tournaments.formats.registry import FORMATS
from tournaments.models import Match, Slot, Tournament
from tournaments.play.words.formats import FORMAT_WORDS


def test_every_proposal_can_be_created(club):
    seen = {}
    sizes, times = (2, 3, 4, 5, 6, 7, 9, 12, 23, 64, 513), (30, 180, 2880)
    for variant, entrants, minutes, alone in product(Tournament.Variant, sizes, times, (0, 1)):
        for proposal in propose(Evening(variant, entrants, 100, minutes, alone)):
            seen[variant, "briscola", str(proposal.stages)] = proposal
    for entrants, minutes in product(sizes, times):
        for proposal in propose(Evening("pairs", entrants, 100, minutes, game="burraco")):
            seen["pairs", "burraco", str(proposal.stages)] = proposal
    for (variant, game, _), proposal in seen.items():
        details = {"game": game}
        tournament = make_tournament(
            club=club, variant=variant, stages=proposal.stages, details=details
        )
        assert tournament.stages.count() == len(proposal.stages)
    unplanned = {name for name, one in FORMATS.items() if not list(one.schemes(10, 2))}
    planned = FORMAT_WORDS.keys() - unplanned - {"heat", "mitchell"}  # it comes with a Danese
    assert {proposal.scheme.kind for proposal in seen.values()} == planned


def play(match):
    if match.stage.tournament.variant == "chiamata":
        games = [{"caller": n, "partner": 4, "bid": 61, "made": n < 3} for n in (0, 0, 1, 2, 3)]
        send(match, *games)
    elif match.stage.tournament.variant == "three-hand":
        send(match, *[{"points": [60, 40, 20]}] * 3)
    else:
        win(match)


@pytest.mark.parametrize(
    ("kind", "evening"),
    one_in(
        4,
        [
            ("knockout", Evening("singles", 11, 3, 120)),
            ("double-knockout", Evening("singles", 11, 3, 180)),
            ("double-knockout", Evening("singles", 7, 3, 180)),
            ("round-robin", Evening("pairs", 5, 1, 180)),
            ("groups-knockout", Evening("singles", 11, 5, 100)),
            ("drawn", Evening("singles", 11, 5, 100)),
            ("drawn-knockout", Evening("singles", 11, 5, 120)),
            ("swiss", Evening("singles", 9, 4, 90)),
            ("swiss-knockout", Evening("singles", 9, 4, 90)),
            ("baraonda", Evening("pairs", 7, 2, 70, alone=True)),
            ("tables", Evening("chiamata", 7, 1, 220)),
            ("tables-final", Evening("three-hand", 8, 2, 140)),
        ],
    ),
)
def test_a_proposal_plays_out_with_the_matches_that_it_promised(club, kind, evening):
    (proposal,) = [proposal for proposal in propose(evening) if proposal.scheme.kind == kind]
    # A lot settles any tie at the cut, which would otherwise wait for the organiser.
    stages = [{**stage, "tiebreaks": ["lot"]} for stage in proposal.stages]
    details = {"tables": evening.tables}
    tournament = drawn(
        evening.entrants, club=club, variant=evening.variant, stages=stages, details=details
    )
    finish(tournament, play)
    played = Match.objects.filter(outcome="played")
    matches = Counter(Slot.objects.filter(match__in=played).values_list("entrant", flat=True))
    assert len(matches) == evening.entrants
    assert min(matches.values()) == proposal.scheme.fewest_matches
    timed = played | Match.objects.filter(bracket="second-final")
    by_round = Counter(timed.values_list("stage__number", "round__number"))
    promised = [count for count in proposal.scheme.matches_by_round if count]
    assert [by_round[key] for key in sorted(by_round)] == promised
