"""Drawing 512 entrants in each way of meeting, beside a Swiss draw of the same field."""

import time
from dataclasses import replace
from statistics import median

from tests.formats.requests import request_for
from tournaments.formats.registry import draw

CLUBS = [str(number // 4) for number in range(512)]  # of four entrants each
CALENDAR = [(n, a, 257 + (a + n) % 256) for n in range(1, 5) for a in range(1, 257)]
MOST = 3
PASSES = 15
DRAWS = {
    "4 drawn opponents": ("drawn", {"matches_each": 4}),
    "1 drawn opponent": ("drawn", {"matches_each": 1}),
    "9 drawn opponents, clubmates apart": ("drawn", {"matches_each": 9, "keep_apart": "always"}),
    "a bracket as listed": ("knockout", {"seeding": "as-listed"}),
    "a bracket with clubmates apart": ("knockout", {"keep_apart": "always"}),
    "a knockout that stops at 384": ("knockout", {"stop_at": 384}),
    "a knockout drawn afresh": ("knockout", {"redraw": True}),
    "a calendar of 4 rounds": ("calendar", {}),
}


def run():
    for name, (format_, options) in DRAWS.items():
        # The two take turns, so that a busy spell slows both.
        passes = [
            (seconds_a_round("swiss", seed, {}), seconds_a_round(format_, seed, options))
            for seed in range(PASSES)
        ]
        swiss, own = map(median, zip(*passes, strict=True))
        figures = f"{own * 1e3:.1f} ms a round, {own / swiss:.1f} times a Swiss draw"
        yield f"{name}: {figures} (at most {MOST})", own <= MOST * swiss


def seconds_a_round(format_, seed, options):
    request = request_for(format_, CLUBS, seed=seed, **options)
    request = replace(request, calendar=CALENDAR)  # only a calendar reads it
    start = time.process_time()
    result = draw(request)
    return (time.process_time() - start) / len({match.round for match in result.matches})
