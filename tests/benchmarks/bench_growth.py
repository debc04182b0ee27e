"""The time and memory of a draw and of standings, from 512 to 5,120 entrants."""

import gc
import os
import random
import time
import tracemalloc
from functools import partial
from statistics import median

import django
from django.core.management import call_command

SIZES = (512, 5120)
PASSES = 7
MOST_GROWTH = 15


def run():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    for format_ in ("swiss", "knockout"):
        small, large = (_work(format_, size) for size in SIZES)
        for name in small:
            passes = [(_time(small[name]), _time(large[name])) for _ in range(PASSES)]
            peaks = [(_memory(small[name]), _memory(large[name]))]
            yield _growth(f"{format_} {name}", passes, "ms")
            yield _growth(f"{format_} {name}", peaks, "MB")


def _growth(name, passes, unit):
    low, high = map(median, zip(*passes, strict=True))
    ratio = median(large / small for small, large in passes)
    figures = f"{low:.1f} to {high:.1f} {unit}, {ratio:.1f} times"
    return f"{name}: {figures}, for {MOST_GROWTH}", ratio <= MOST_GROWTH


def _work(format_, size):
    """Standings follow the first round. A Swiss then draws its second; a knockout draws once."""
    from django.db import transaction

    from tests.factories import fresh, make_tournament, step
    from tournaments.play.matches.cards import match_cards
    from tournaments.play.matches.revisions import append_revision
    from tournaments.play.matches.seating import settle
    from tournaments.play.matches.sheets import Sheet
    from tournaments.play.ranking.storing import rank_afresh
    from tournaments.play.steps import take_step

    def draw():
        with transaction.atomic():
            asked = fresh(to_draw)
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

    enter = partial(make_tournament, size, variant="pairs", format=format_, best_of=1)
    tournament = enter()
    play_first_round()
    to_draw = tournament if format_ == "swiss" else enter()
    return {"draw": draw, "standings": lambda: rank_afresh(fresh(tournament))}


def _time(work):
    gc.collect()
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def _memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
