"""What checking a deal costs in each game, beside Briscola."""

import random
import time

from scoring import VARIANTS, check_game
from scoring.variants import CARDS
from tests.scoring.dealer import play_deal, play_game

DEALS, PASSES, MOST = 300, 7, 1.2


def run():
    rng = random.Random(1)
    briscola = (play_game("pairs", rng) for _ in range(DEALS))
    files = {
        "briscola": [
            {name: one[name] for name in ("trump", "leader", "tricks")} for one in briscola
        ]
    }
    for game in ("tressette", "marafone", "sueca"):
        files[game] = [{"game": game, **play_deal(game, rng)[0]} for _ in range(DEALS)]
    files["scopa"] = [{"game": "scopa", "pile": rng.sample(CARDS, 20)} for _ in range(DEALS)]
    passes = [{game: _seconds(records) for game, records in files.items()} for _ in range(PASSES)]
    least = {game: min(one[game] for one in passes) for game in files}
    usual = least.pop("briscola")
    for game, seconds in least.items():
        yield f"{game}: {seconds / usual:.2f} times Briscola, for {MOST}", seconds <= MOST * usual


def _seconds(records):
    start = time.process_time()
    assert all(check_game(record, VARIANTS["pairs"]).ok for record in records)
    return time.process_time() - start
