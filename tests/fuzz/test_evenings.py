"""Random evenings in every format: each can be finished, and its tables follow from its sheets.

A failure names its event and seed, and prints what had happened.
"""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from tests import factories
from tests.fuzz import oracle
from tests.fuzz.depth import DEPTH
from tests.selection import sample
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.desk.selectors import desk_of
from tournaments.entrants.services import remove_entrant
from tournaments.formats.registry import FORMATS
from tournaments.models import Match, Slot, Tournament, ids
from tournaments.play import steps
from tournaments.play import steps as ending
from tournaments.play.attendance import services
from tournaments.play.attendance.selectors import (
    is_removable,
    late_entry,
    next_in_line,
    reentry_match,
)
from tournaments.play.draws.check import replay
from tournaments.play.draws.swaps import swap_entrants
from tournaments.play.matches.cards import match_cards, matches_of
from tournaments.play.matches.sheets import final_lines, match_rules
from tournaments.play.progress import next_step
from tournaments.play.ranking import adjustments, ties
from tournaments.play.ranking.storing import rank_afresh
from tournaments.play.ranking.ties import open_ties
from tournaments.web.refusals import Refusal

KNOCKOUT = {"format": "knockout", "third_place": True}
GROUPS = {"format": "round-robin", "groups": 2}
TABLES = {"format": "tables", "rounds": 2, "games": 2}
EVENTS = {
    "knockout": ("pairs", [{**KNOCKOUT, "consolation": True}]),
    "redraw": ("singles", [{**KNOCKOUT, "redraw": True}]),
    "heat": ("singles", [{"format": "knockout", "stop_at": 3}, {"format": "round-robin"}]),
    "double-knockout": ("singles", [{"format": "double-knockout"}]),
    "round-robin": ("triples", [{**GROUPS, "rank_by": "games-won", "games": 2}]),
    "groups": ("singles", [{**GROUPS, "qualify": 1, "qualify_extra": 1}, KNOCKOUT]),
    "drawn": ("pairs", [{"format": "drawn", "matches_each": 1, "qualify": 2}, KNOCKOUT]),
    "calendar": ("singles", [{"format": "calendar", "rank_by": "card-points"}]),
    "swiss": ("singles", [{"format": "swiss", "rounds": 3, "qualify": 3}, {"format": "swiss"}]),
    "mitchell": ("pairs", [{"format": "mitchell", "rounds": 2}, {"format": "danese", "rounds": 2}]),
    "baraonda": ("pairs", [{"format": "baraonda", "rounds": 2}, {"format": "baraonda"}]),
    "three-hand": ("three-hand", [TABLES, {"format": "tables"}]),
    "chiamata": ("chiamata", [{**TABLES, "tables_of_six": True}, {"format": "tables"}]),
}
SEEDS = range(3 * DEPTH)
INCIDENTS = 16
HOW_OFTEN = {
    **{"play_on": 8, "correct": 3, "withdraw": 2, "come_back": 2, "settle_a_tie": 2},
    **dict.fromkeys(["enter_late", "remove", "reenter", "miss_a_round", "swap", "take_back"], 1),
    **dict.fromkeys(["undo_a_play_off", "penalise", "end_and_resume"], 1),
}


class Evening:
    """What the pages offer must work. Anything else may be refused, but must do no harm."""

    def __init__(self, event, rng):
        self.rng = rng
        variant, stages = EVENTS[event]
        stages = [{"games": 1, "seeding": "random", **stage} for stage in stages]
        pace = rng.choice(["button", "review", "automatic"])
        details = {"tables": rng.choice([None, 1, 2]), "pace": pace}
        size = rng.randint(5, 5 if event == "calendar" else 8)
        self.pk = factories.drawn(size, variant=variant, stages=stages, details=details).pk

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.pk)

    def someone(self, wanted=lambda entrant: True):
        entrants = list(filter(wanted, self.tournament.entrants.all()))
        return self.rng.choice(entrants) if entrants else None

    def incident(self, kinds):
        (kind,) = self.rng.choices(kinds, [HOW_OFTEN[kind] for kind in kinds])
        print(kind)
        getattr(self, kind)()
        self.check()

    def play(self, match):
        """To its end, game by game or with the whole score at once."""
        rng, tournament = self.rng, match.stage.tournament
        side = rng.randrange(match.side_count)
        if rng.random() < 0.7 or tournament.variant == "three-hand":
            factories.win(match, side, points=rng.choice([70, 70, 90]), confirm=True)
        elif tournament.variant == "chiamata":
            totals = rng.sample([3, -3, *[0] * (match.side_count - 2)], match.side_count)
            factories.send(match, {"scores": totals}, confirm=True)
        else:
            line = rng.choice(final_lines(match_rules(match)))
            factories.send(match, {"games_won": list(line[:: 1 - 2 * side])}, confirm=True)

    def play_on(self):
        for _ in range(self.rng.randint(1, 3)):
            if playable := factories.playable(self.tournament):
                self.play(self.rng.choice(playable))
            elif (step := next_step(self.tournament)) and not step.blockers:
                factories.step(self.tournament)

    def correct(self):
        if cards := [card for card in match_cards(self.tournament) if card.takes_sheet]:
            rng = self.rng
            match = rng.choice(cards).match
            if rng.random() < 0.4:
                self.play(match)
                return
            sides = rng.sample(range(match.side_count), rng.choice([0, 1, 1, match.side_count]))
            begun = (match_rules(match).games or 1) > 1 and rng.random() < 0.6
            games = [factories.game_for(match, rng.randrange(match.side_count))] * begun
            factories.send(match, *games, forfeit=sides, confirm=True)

    def withdraw(self):
        """Where it does most harm, if there is such a place: from a tie, or a final's seat."""
        tied = {pk for tie in open_ties(self.tournament) for pk in tie.entrants}
        leaver = self.someone(lambda one: one.pk in tied or next_in_line(one)) or self.someone()
        services.withdraw(leaver, actor=None, pass_seat_on=self.rng.choice([None, True, False]))

    def come_back(self):
        if entrant := self.someone(lambda one: one.withdrawn and one.seeds.exists()):
            services.reinstate(entrant, actor=None)

    def enter_late(self):
        prospect = late_entry(self.tournament)
        if prospect and prospect.possible:
            factories.enter(self.tournament, f"Late{self.rng.randrange(10**6)}")

    def remove(self):
        if entrant := self.someone(lambda one: one.seeds.exists() and is_removable(one)):
            remove_entrant(entrant, actor=None)

    def reenter(self):
        if entrant := self.someone(lambda one: reentry_match(one.tournament, one)):
            services.reenter(entrant, actor=None)

    def miss_a_round(self):
        with suppress(Refusal):
            services.miss_next_round(self.someone(), actor=None)

    def swap(self):
        results = set(matches_of(self.tournament).filter(outcome="played").values_list("result"))
        with suppress(Refusal):
            swap_entrants(self.someone(), self.someone(), actor=None)
        assert results <= set(matches_of(self.tournament).values_list("result"))

    def take_back(self):
        if desk_of(self.tournament).can_take_back:
            with suppress(Refusal):  # too few may be left to draw again
                steps.take_back(self.tournament, actor=None, redraw=True)

    def settle_a_tie(self):
        if found := open_ties(self.tournament):
            tie = self.rng.choice(found)
            order = self.rng.sample(tie.entrants, len(tie.entrants))
            method = self.rng.choice([ties.PLAY_OFF, ties.LOT])
            ties.settle_tie(self.tournament, order, method, actor=None, confirm=True)
            assert tie not in open_ties(self.tournament)

    def undo_a_play_off(self):
        decisions = [one for stage in self.tournament.stages.all() for one in stage.decisions]
        if orders := [one["order"] for one in decisions if one["method"] == ties.PLAY_OFF]:
            ties.reopen_play_off(self.tournament, actor=None, entrants=self.rng.choice(orders))

    def penalise(self):
        with suppress(Refusal):
            adjustments.adjust(self.someone(), 1, -2, "Signals", actor=None, confirm=True)

    def end_and_resume(self):
        with suppress(Refusal):
            ending.end(self.tournament, actor=None)
            self.check()
            ending.resume(self.tournament, actor=None)

    def check(self):
        tournament = self.tournament
        assert (tournament.pending, tournament.job_problems) == (False, [])
        in_play = matches_of(tournament).exclude(state="done").exclude(table=None)
        seated = Counter(Slot.objects.filter(match__in=in_play).values_list("entrant", flat=True))
        tables = [match.table for match in in_play]
        assert set(seated.values()) <= {1}
        assert len(tables) == len(set(tables)) <= (tournament.tables or len(tables))
        stored = dict(tournament.standings.values_list("stage_number", "rows"))
        rebuilt = rank_afresh(tournament)
        assert stored == {number: json.loads(json.dumps(rows)) for number, rows in rebuilt.items()}
        oracle.check_sheets(tournament)
        oracle.check_tables(tournament)

    def finish(self):
        """With nothing but what the desk asks for. The later stages get their incidents too."""
        for turn in range(40):
            for _ in range(2 if turn < 4 else 0):
                self.incident(["correct", "withdraw", "come_back", "swap", "take_back"])
            tournament = factories.play_out(self.tournament, self.play)
            if turn < 4 and open_ties(tournament):
                self.incident(["withdraw", "settle_a_tie"])
            tournament = self.tournament
            step = next_step(tournament)
            if step is None:
                return
            if any(tie.at_cut for tie in open_ties(tournament)):
                self.settle_a_tie()
            elif step.blockers and step.kind == "round":  # so many asked to miss it
                for entrant in tournament.entrants.filter(seeds__stage=step.stage):
                    services.miss_next_round(entrant, False, actor=None)
            elif not factories.playable(tournament):
                factories.step(tournament)
        pytest.fail(f"It is stuck: {step}")


def test_the_events_cover_every_format():
    played = {stage["format"] for _, stages in EVENTS.values() for stage in stages}
    assert played == {name for name, format_ in FORMATS.items() if format_.lineups}


CASES = [(event, seed) for seed in SEEDS for event in EVENTS]


@pytest.mark.parametrize(("event", "seed"), sample(CASES, ("groups", 0), ("chiamata", 0)))
def test_whatever_happens_the_evening_stays_sound_and_can_be_finished(db, monkeypatch, event, seed):
    # Ids and random seeds come from a seeded generator too, so that a failure happens again.
    secrets, rng = random.Random(seed), random.Random(f"{event} {seed}")
    secrets.randbelow, secrets.token_hex = secrets.randrange, lambda n: secrets.randbytes(n).hex()
    monkeypatch.setattr(ids, "secrets", secrets)
    evening = Evening(event, rng)
    for _ in range(INCIDENTS):
        evening.incident(list(HOW_OFTEN))
    evening.finish()
    evening.check()

    tournament = evening.tournament
    assert not matches_of(tournament).exclude(state=Match.State.DONE).exists()
    placed = [row["entrant"] for row in factories.table(tournament).values()]
    assert sorted(placed) == sorted(
        tournament.stages.first().seeds.values_list("entrant", flat=True)
    )
    oracle.check_champions(tournament)
    copy = import_tournament(factories.make_club(), export_tournament(tournament)[1], actor=None)
    assert factories.ranks(copy) == factories.ranks(tournament)
    assert all(replay(stored).same for stage in copy.stages.all() for stored in stage.draws.all())
