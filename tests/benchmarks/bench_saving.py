"""Saving a result at 512 pairs and at 32, with a worker."""

import time
from statistics import median

from tests.benchmarks.events import best_of_three, draw_pairs, running_site


def run():
    with running_site("full") as api:
        for format_ in ("swiss", "knockout"):
            events = {pairs: draw_pairs(api, pairs, {"format": format_}) for pairs in (32, 512)}
            matches = {pairs: api.matches(pk, "ready") for pairs, pk in events.items()}
            times = {pairs: [] for pairs in events}
            for turn in range(16):
                for pairs, pk in events.items():
                    match, started = matches[pairs][turn], time.perf_counter()
                    assert api.put(match, best_of_three(match))[0] == 200
                    times[pairs].append(time.perf_counter() - started)
                    api.caught_up(pk)
            small, large = (1000 * median(own) for own in times.values())
            figures = f"{large:.0f} ms at 512 pairs and {small:.0f} ms at 32"
            yield f"{format_}: {figures}, {large / small:.2f} times, for 2", large <= 2 * small
