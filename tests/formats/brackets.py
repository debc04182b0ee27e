"""A bracket played through the forward pass, without a database."""

from dataclasses import replace

from tournaments.formats.bracket_places import Appearance, bracket_placings
from tournaments.formats.forward_pass import Fixture, Vacancy, forward_pass


class Event:
    """Entrants are called by their seed: "1", "2"..."""

    def __init__(self, plan, size):
        self.rounds = {match.key: match.round for match in plan}
        self.seeds = {number: str(number) for number in range(1, size + 1)}
        self.withdrawn = set()
        self.fixtures = {
            m.key: Fixture(m.key, m.sources, m.sides, (Vacancy.UNKNOWN,) * 2, m.bracket)
            for m in sorted(plan, key=lambda match: match.round)
        }
        self.settle()

    def settle(self):
        changes = forward_pass(list(self.fixtures.values()), self.seeds, self.withdrawn)
        self.fixtures |= {change.after.key: change.after for change in changes}
        return changes

    def enter(self, key, winner):
        places = (1, 2) if winner == 0 else (2, 1)
        self.fixtures[key] = replace(
            self.fixtures[key], has_sheet=True, outcome="played", places=places
        )
        return self.settle()

    def play(self, pick=None, until=None):
        """The better seed wins, unless `pick` names a side."""
        for key in self.fixtures:
            if key == until:
                break
            fixture = self.fixtures[key]
            if not fixture.outcome:
                first, second = map(int, fixture.occupants)
                self.enter(key, pick(fixture) if pick else int(second < first))
        return self

    @property
    def played(self):
        return [fixture for fixture in self.fixtures.values() if fixture.outcome == "played"]

    @property
    def ranks(self):
        appearances = [
            Appearance(e, f.bracket, self.rounds[f.key], f.places[side] == 1 if f.places else None)
            for f in self.fixtures.values()
            for side, own in enumerate(f.lineup)
            for e in own
        ]
        placings = bracket_placings(list(self.seeds.values()), appearances)
        return {placing.entrant: placing.rank for placing in placings}
