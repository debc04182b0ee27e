"""Saving a result of three deals in each game, beside the same in Briscola."""

import time
from statistics import median

from tests.benchmarks.events import draw_pairs, running_site

PAIRS, MOST = 48, 1.2
STAGE = {"format": "swiss", "games": 3, "decided_by": "total"}
DEALS = {
    "briscola": [74, 46],
    "tressette": [7, 4],
    "marafone": [7, 4],
    "scopa": [3, 1],
    "scopone": [3, 1],
    "sueca": [74, 46],
    "burraco": [305, -85],
    "other": [101, 61],
}


def run():
    with running_site("embedded") as api:
        events = {game: _draw(api, game) for game in DEALS}
        matches = {game: api.matches(pk, "ready") for game, pk in events.items()}
        times = {game: [] for game in DEALS}
        for turn in range(PAIRS // 2 - 1):
            for game, points in DEALS.items():
                started = time.perf_counter()
                assert api.put(matches[game][turn], [{"points": points}] * 3)[0] == 200
                times[game].append(time.perf_counter() - started)
                api.caught_up(events[game])
    briscola = median(times.pop("briscola"))
    for game, own in times.items():
        ratio = median(own) / briscola
        yield f"{game}: {ratio:.2f} times Briscola's result, for {MOST}", ratio <= MOST


def _draw(api, game):
    name = "Belote" if game == "other" else ""
    return draw_pairs(api, PAIRS, STAGE, game=game, game_name=name, game_target=None)
