"""Real sites with large tournaments on them."""

import random
import statistics
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.servers.client import Api
from tests.servers.processes import ROOT, Postgres, Redis, Site, Worker

SET_UPS = ("embedded", "full")


@contextmanager
def running_redis():
    with tempfile.TemporaryDirectory() as folder, Redis(Path(folder)) as server:
        yield server


@contextmanager
def running_site(set_up, web_processes=1, redis=None, source=ROOT):
    """Embedded is `serve` alone, on SQLite. Full adds PostgreSQL, Redis, a worker and beat."""
    with ExitStack() as stack:

        def folder():
            return Path(stack.enter_context(tempfile.TemporaryDirectory()))

        services = {}
        if set_up == "full":
            services["DATABASE_URL"] = stack.enter_context(Postgres(folder())).url
            services["REDIS_URL"] = (redis or stack.enter_context(running_redis())).url
        flags, program = ["--workers", str(web_processes)], [sys.executable, f"{source}/manage.py"]
        site = stack.enter_context(Site(folder(), *flags, program=program, **services))
        if services:
            stack.enter_context(Worker(site, "--beat", source=source))
        yield Api(site)


def draw_pairs(api, pairs, *stages, **details):
    pk = api.ok("POST", "tournaments/", {"name": "Domenica", "stages": stages, **details})["id"]
    entrants = [{"players": [f"Mario Rossi {n}", f"Anna Bianchi {n}"]} for n in range(pairs)]
    api.ok("POST", f"tournaments/{pk}/entrants/batch/", {"entrants": entrants})
    api.advance(pk)
    return pk


def best_of_three(match):
    rng, wins, games = random.Random(match["number"]), [0, 0], []
    while max(wins) < 2:
        side, points = rng.randrange(2), rng.randint(61, 100)
        wins[side] += 1
        games.append({"points": [points, 120 - points][:: -1 if side else 1]})
    return games


def p95(values):
    return statistics.quantiles(values, n=20)[-1]
