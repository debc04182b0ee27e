"""Whole tournaments in every format, with everything that can go wrong on the way."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests import factories
from tests.selection import sample
from tournaments.models import Match, Slot, ids
from tournaments.selectors.play.matches import match_cards, matches_of
from tournaments.selectors.play.progress import next_step
from tournaments.selectors.play.ranking import rank_tournament
from tournaments.selectors.play.sheets import Sheet, score_sheet
from tournaments.selectors.play.ties import open_ties
from tournaments.services.play import attendance, steps
from tournaments.services.play.revisions import apply_score
from tournaments.services.play.swaps import swap_entrants
from tournaments.services.play.ties import settle_tie
from tournaments.services.refusals import Refusal

KNOCKOUT = {"format": "knockout", "third_place": True}
EVENTS = {
    "knockout": ("pairs", [{**KNOCKOUT, "consolation": True}]),
    "double-knockout": ("singles", [{"format": "double-knockout"}]),
    "round-robin": ("triples", [{"format": "round-robin", "groups": 2, "home_and_away": True}]),
    "groups": (
        "singles",
        [{"format": "round-robin", "groups": 2, "qualify": 1, "qualify_extra": 1}, KNOCKOUT],
    ),
    "swiss": ("singles", [{"format": "swiss", "rounds": 2, "qualify": 3}, {"format": "swiss"}]),
    "baraonda": ("pairs", [{"format": "baraonda", "rounds": 3}]),
    "three-hand": ("three-hand", [{"format": "tables", "rounds": 2}, {"format": "tables"}]),
    "chiamata": ("chiamata", [{"format": "tables", "rounds": 3, "tables_of_six": True}]),
}
# Hypothesis picks what happens; a generator that it seeds picks to whom.
chance = st.integers(0, 2**32).map(random.Random)


class Evening(RuleBasedStateMachine):
    def __init__(self, event, monkeypatch):
        super().__init__()
        self.event, self.monkeypatch, self.tournament = event, monkeypatch, None

    @initialize(
        rng=chance,
        size=st.integers(5, 8),
        tables=st.sampled_from([None, 1, 2]),
        pace=st.sampled_from(["button", "review", "automatic"]),
    )
    def draw(self, rng, size, tables, pace):
        # Ids and random seeds come from the generator, so that a failure happens again.
        rng.randbelow, rng.token_hex = rng.randrange, lambda size: rng.randbytes(size).hex()
        self.monkeypatch.setattr(ids, "secrets", rng)
        variant, stages = EVENTS[self.event]
        stages = [{"games": 1, "seeding": "random", **stage} for stage in stages]
        details = {"tables": tables, "pace": pace}
        self.tournament = factories.drawn(size, variant=variant, stages=stages, details=details)

    @rule(rng=chance, matches=st.integers(1, 8))
    def play_on(self, rng, matches):
        for _ in range(matches):
            if playable := factories.playable(self.tournament):
                match = rng.choice(playable)
                factories.win(match, rng.randrange(match.side_count), confirm=True)
            elif (step := next_step(factories.fresh(self.tournament))) and not step.blockers:
                factories.step(self.tournament)

    @rule(rng=chance, kind=st.sampled_from(["win", "win", "clear", "forfeit"]))
    def correct(self, rng, kind):
        if cards := [card for card in match_cards(self.tournament) if card.takes_sheet]:
            match = rng.choice(cards).match
            sides = rng.sample(range(match.side_count), rng.randint(1, 2))
            if kind == "win":
                factories.win(match, sides[0], points=rng.choice([70, 90]), confirm=True)
            else:
                factories.send(match, forfeit=sides if kind == "forfeit" else (), confirm=True)

    @rule(rng=chance, action=st.sampled_from(["withdraw", "reinstate", "reenter", "miss"]))
    def come_and_go(self, rng, action):
        service = getattr(attendance, {"miss": "miss_next_round"}.get(action, action))
        entrants = self.tournament.entrants.filter(withdrawn=action == "reinstate")
        with suppress(Refusal):
            if entrants:
                service(rng.choice(entrants), actor=None)

    @rule(rng=chance, action=st.sampled_from(["enter", "swap", "redraw"]))
    def change_the_draw(self, rng, action):
        results = set(matches_of(self.tournament).filter(outcome="played").values_list("result"))
        with suppress(Refusal):
            if action == "enter":
                factories.enter(self.tournament, f"Late{self.tournament.entrants.count()}")
            elif action == "swap":
                swap_entrants(*rng.sample(list(self.tournament.entrants.all()), 2), actor=None)
            else:
                steps.take_back(self.tournament, actor=None, redraw=True)
        assert results <= set(matches_of(self.tournament).values_list("result"))

    @invariant()
    def nobody_is_at_two_tables_and_no_table_is_shared(self):
        in_play = matches_of(self.tournament).exclude(state="done").exclude(table=None)
        seated = Counter(Slot.objects.filter(match__in=in_play).values_list("entrant", flat=True))
        tables = [match.table for match in in_play]
        assert set(seated.values()) <= {1}
        assert len(tables) == len(set(tables)) <= (self.tournament.tables or len(tables))

    @invariant()
    def the_standings_are_those_rebuilt_from_the_revisions(self):
        tournament = factories.fresh(self.tournament)
        assert (tournament.pending, tournament.job_problems) == (False, [])
        for card in match_cards(tournament, matches_of(tournament).exclude(revisions=None)):
            last = card.match.revisions.last()
            assert card.sheet == Sheet.of(last)
            if card.sheet:
                assert card.lineup == last.sides
                before = _figures(card.match)
                apply_score(card.match, score_sheet(card.match, Sheet.of(last)))
                assert _figures(card.match) == before
        stored = dict(tournament.standings.values_list("stage_number", "rows"))
        rebuilt = rank_tournament(tournament)
        assert stored == {number: json.loads(json.dumps(rows)) for number, rows in rebuilt.items()}

    def teardown(self):
        if self.tournament:
            self.it_can_be_finished()
            self.tournament.club.delete()

    def it_can_be_finished(self):
        for _ in range(200):
            tournament = factories.play_out(
                self.tournament, lambda m: factories.win(m, confirm=True)
            )
            if tournament.state == "finished":
                break
            codes = [reason.code for reason in next_step(tournament).blockers]
            if "tie-at-cut" in codes:
                tie = open_ties(tournament)[0]
                settle_tie(tournament, tie.entrants, "lot", actor=None, confirm=True)
            elif codes == ["too-few-entrants"]:  # so many asked to miss the round
                for entrant in tournament.entrants.filter(seeds__stage=next_step(tournament).stage):
                    attendance.miss_next_round(entrant, False, actor=None)
            else:
                factories.step(tournament)
        assert tournament.state == "finished"
        assert not matches_of(tournament).exclude(state=Match.State.DONE).exists()
        placed = [row["entrant"] for row in factories.table(tournament).values()]
        assert sorted(placed) == sorted(
            tournament.stages.get(number=1).seeds.values_list("entrant", flat=True)
        )


def _figures(match):
    return match.outcome, match.places, match.games_won, match.points, match.scores


@pytest.mark.parametrize("event", sample(EVENTS, "groups"))
def test_whatever_happens_the_evening_stays_sound_and_can_be_finished(db, monkeypatch, event):
    run_state_machine_as_test(
        lambda: Evening(event, monkeypatch),
        settings=settings(
            max_examples=3,
            stateful_step_count=20,
            derandomize=True,
            deadline=None,
            database=None,
            phases=["generate"],
            suppress_health_check=list(HealthCheck),
        ),
    )
