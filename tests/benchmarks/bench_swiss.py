"""Swiss pairing beside an exact matching and an npm package, and as the field grows."""

import json
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from tests.formats.swiss_events import cost, exact_cost, play
from tournaments.formats.swiss.pairing import pair_round

RIVAL = "tournament-pairings@2.0.1"
ROUNDS = 9
COMPARED_ROUNDS = (2, 5, 9)
REPEATS = 7
GROWTH_PASSES = 21


def run():
    yield from growth()
    yield from comparison()


def growth():
    events = states(1_001), states(10_001)
    # The sizes take turns: a busy spell slows both, and neither stays in the processor's cache.
    passes = [[mean_seconds(event, seed) for event in events] for seed in range(GROWTH_PASSES)]
    at_small, at_large = map(median, zip(*passes, strict=True))
    print(f"1,001 entrants: {at_small * 1e3:.1f} ms a round; 10,001: {at_large * 1e3:.1f} ms")
    ratio = at_large / at_small
    yield f"time grows {ratio:.1f} times from 1,001 to 10,001 entrants (at most 15)", ratio <= 15


def comparison():
    with tempfile.TemporaryDirectory() as folder:
        installed = install_rival(folder)
        for size in (129, 513):
            fields = {n: field for n, field in states(size).items() if n in COMPARED_ROUNDS}
            ours = [measure_ours(field, n) for n, field in fields.items()]
            exact = [measure_exact(field, n) for n, field in fields.items()]
            print(f"\n{size} entrants, rounds {COMPARED_ROUNDS}")
            our_seconds = show("this project", ours)
            show("whole graph", exact)
            if installed:
                ratio = show(RIVAL, measure_rival(folder, fields)) / our_seconds
                print(f"  {ratio:.0f} times as fast as {RIVAL}")
                if size == 513:
                    yield f"{ratio:.0f} times as fast at 513 entrants (at least 50)", ratio >= 50
            as_small = all(a[1] == b[1] for a, b in zip(ours, exact, strict=True))
            yield f"score gaps at {size} entrants equal those of the exact matching", as_small


def states(size):
    return {n: field for n, (field, _) in enumerate(play(size, ROUNDS, seed=size), start=1)}


def draw(field, number, seed=0):
    return pair_round(field, ROUNDS - number, random.Random(seed))


def timed(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def mean_seconds(event, seed):
    return mean(timed(draw, event[n], n, seed)[0] for n in range(2, ROUNDS + 1))


def measure_ours(field, number):
    seconds = median(timed(draw, field, number, seed)[0] for seed in range(REPEATS))
    return seconds, cost(field, draw(field, number).pairs)


def measure_exact(field, number):
    return timed(exact_cost, field, draw(field, number).bye)


def install_rival(folder):
    """The package is under the GPL, so it never leaves the temporary folder."""
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        print(f"skipped: the comparison with {RIVAL} needs npm and node")
        return False
    options = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run([npm, "install", "--loglevel=error", *options, RIVAL], check=True)
    shutil.copy(Path(__file__).with_name("npm_swiss.mjs"), folder)
    return True


def measure_rival(folder, fields):
    request = [
        {"round": number, "players": [as_player(each) for each in field]}
        for number, field in fields.items()
    ]
    answer = subprocess.check_output(
        ["node", "npm_swiss.mjs"], input=json.dumps(request), cwd=folder, text=True
    )
    return [
        (result["seconds"], cost(field, result["pairs"]))
        for field, result in zip(fields.values(), json.loads(answer), strict=True)
    ]


def as_player(each):
    return {
        "id": each.key,
        "score": each.score,
        "avoid": each.opponents,
        "receivedBye": each.byes > 0,
    }


def show(name, measures):
    """Print a line of figures, and give the mean time."""
    times, costs = zip(*measures, strict=True)
    rematches, gaps = map(sum, zip(*costs, strict=True))
    print(
        f"  {name:26}{mean(times) * 1e3:9.2f} ms a round, "
        f"squared gaps {gaps:g}, rematches {rematches}"
    )
    return mean(times)
