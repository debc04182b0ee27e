"""The time and memory of a draw and of standings, from 512 to 5,120 entrants."""

import gc
import os
import random
import time
import tracemalloc
from statistics import median

import django
from django.core.management import call_command

SIZES = (512, 5120)
PASSES = 3
MOST_GROWTH = 15


def run():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    for format_ in ("swiss", "knockout"):
        small, large = (_costs(format_, size) for size in SIZES)
        for name, unit in small:
            low, high = small[name, unit], large[name, unit]
            figures = f"{low:.1f} to {high:.1f} {unit}, {high / low:.1f} times"
            yield f"{format_} {name}: {figures}, for {MOST_GROWTH}", high <= MOST_GROWTH * low


def _costs(format_, size):
    """A Swiss is measured at its second round, and a knockout at its one draw."""
    from django.db import transaction

    from tests.factories import fresh, make_tournament, step
    from tournaments.selectors.matches import match_cards
    from tournaments.selectors.ranking import rank_tournament
    from tournaments.selectors.sheets import Sheet
    from tournaments.services.revisions import append_revision
    from tournaments.services.seating import settle
    from tournaments.services.steps import take_step

    def draw():
        with transaction.atomic():
            asked = fresh(tournament)
            asked.requested_step = asked.step + 1
            take_step(asked, None)
            assert asked.step == asked.requested_step
            transaction.set_rollback(True)

    def play_first_round():
        rng = random.Random(size)
        cards = match_cards(step(tournament))
        with transaction.atomic():
            for card in cards:
                if card.match.state == "ready" and card.match.round.number == 1:
                    points = rng.choice([n for n in range(20, 101) if n != 60])
                    sheet = Sheet([{"points": [points, 120 - points]}])
                    append_revision(card.match, card.lineup, sheet)
            settle(tournament)

    tournament = make_tournament(size, variant="pairs", format=format_, best_of=1)
    costs = _measure("draw", draw) if format_ == "knockout" else {}
    play_first_round()
    costs = costs or _measure("draw", draw)
    return costs | _measure("standings", lambda: rank_tournament(fresh(tournament)))


def _measure(name, work):
    times = []
    for _ in range(PASSES):
        gc.collect()
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {(name, "ms"): 1000 * median(times), (name, "MB"): peak / 1e6}
