"""A Swiss tournament to break things under, and what the database holds of it."""

import json
from collections import Counter
from contextlib import contextmanager

from tests.servers.postgres import connect
from tests.servers.processes import open_url, wait_until


class Swiss:
    """Each round is drawn as the one before ends. Only `page` reads through the site."""

    def __init__(self, api, entrants):
        self.api, self.site, self.tables = api, api.site, entrants // 2
        stages = [{"format": "swiss", "rounds": 3}]
        body = {"name": "Torneo", "variant": "singles", "pace": "automatic", "stages": stages}
        self.pk = api.ok("POST", "tournaments/", body)["id"]
        names = "\n".join(["Giocatore 1", *(f"E{number}" for number in range(entrants))])
        status, answer = api.upload(
            f"tournaments/{self.pk}/entrants/import/", "entrants.csv", names.encode()
        )
        assert status == 201, answer

    def start(self):
        self.api.ok("POST", f"tournaments/{self.pk}/advance/", {})
        return self

    def page(self):
        with open_url(f"{self.site.url}/t/{self.pk}/standings/", timeout=60) as response:
            return response.read().decode()

    def matches(self, round_):
        rows = self.site.query(
            "SELECT m.id, m.version, m.state FROM tournaments_match m"
            " JOIN tournaments_round r ON r.id = m.round_id"
            " JOIN tournaments_stage s ON s.id = m.stage_id"
            f" WHERE s.tournament_id = '{self.pk}' AND r.number = {round_} ORDER BY m.number"
        )
        return [dict(zip(["id", "version", "state"], row, strict=True)) for row in rows]

    def play(self, matches):
        """Save a result for each, and return their ids."""
        assert {self.api.put(match)[0] for match in matches} == {200}
        return [match["id"] for match in matches]

    def saved(self):
        """How many sheets each match has stored."""
        return Counter(match for (match,) in self._select("match_id", "revision"))

    def is_pending(self):
        sql = "SELECT id FROM tournaments_tournament WHERE ranking_version > synced_version"
        return (self.pk,) in self.site.query(sql)

    def assert_catches_up(self, results, rounds):
        """Each of these matches has its result once, and each round was drawn whole and once."""
        wait_until(lambda: not self.is_pending(), "the tournament to catch up")
        assert self.saved() == Counter(set(results))

        matches = [self.matches(number) for number in range(1, rounds + 2)]
        assert list(map(len, matches)) == [self.tables] * rounds + [0]
        over = {match["id"] for round_ in matches for match in round_ if match["state"] == "done"}
        assert over == set(results)
        draws = self.site.query(
            "SELECT round FROM tournaments_draw d JOIN tournaments_stage s ON s.id = d.stage_id"
            f" WHERE s.tournament_id = '{self.pk}' ORDER BY round"
        )
        assert draws == [(number,) for number in range(1, rounds + 1)]

        table = dict(self._select('stage_number, CAST("rows" AS TEXT)', "standings"))[1]
        assert sum(row["wins"] for row in json.loads(table)) == len(results)

    def _select(self, columns, table):
        return self.site.query(
            f"SELECT {columns} FROM tournaments_{table} WHERE tournament_id = '{self.pk}'"
        )


@contextmanager
def writes_held(site, table):
    """Whoever writes to this PostgreSQL table waits there, inside their transaction.

    Gives a function that returns once that many connections are waiting for a lock.
    """

    def wait_for_blocked(count=1):
        waiting = "SELECT pid FROM pg_locks WHERE NOT granted"
        wait_until(lambda: len(site.query(waiting)) >= count, f"a write to {table}")

    with connect(site.env["DATABASE_URL"]) as connection:
        connection.execute(f"LOCK TABLE {table} IN SHARE MODE")
        yield wait_for_blocked
