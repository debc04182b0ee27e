"""Al buio: chiamata, ten deals at five and twelve at six, with faults and four tie-breaks."""

import random
from collections import defaultdict
from itertools import accumulate

from tests.factories import drawn, names, playable, send, step, table

TIEBREAKS = ["games-won", "calls-made", "peak-score", "countback"]


def play(size, rng):
    """A table's sheet, and for each seat the regulation's figures, in their order."""
    sheet, running, deals, calls = [], defaultdict(list), defaultdict(list), [0] * size
    for deal in range({5: 10, 6: 12}[size]):
        dealer = {"sitting_out": deal % 6} if size == 6 else {}
        playing = [seat for seat in range(size) if seat not in dealer.values()]
        if rng.random() < 0.1:
            author = rng.choice(playing)
            sheet.append({"fault": author, **dealer})
            for seat in playing:
                running[seat].append(-4 if seat == author else 1)
        (caller, partner), sign = rng.sample(playing, 2), rng.choice([1, 1, -1])
        sheet.append({"caller": caller, "partner": partner, "made": sign > 0, **dealer})
        calls[caller] += sign > 0
        for seat in range(size):
            score = sign * {caller: 2, partner: 1}.get(seat, -1) * (seat in playing)
            running[seat].append(score)
            deals[seat].append(score)
    return sheet, [
        (
            sum(running[seat]),
            sum(score > 0 for score in deals[seat]),
            calls[seat],
            max(accumulate(running[seat])),
            deals[seat][::-1],
        )
        for seat in range(size)
    ]


def test_the_table_goes_by_score_deals_won_calls_made_peak_and_countback(db):
    options = {"games": 10, "tables_of_six": True, "games_at_six": 12, "tiebreaks": TIEBREAKS}
    tournament = drawn(63, variant="chiamata", format="tables", rounds=1, **options)
    rng, figures = random.Random(1), {}
    matches = sorted(playable(tournament), key=lambda match: match.side_count)
    assert [match.side_count for match in matches] == [5] * 9 + [6] * 3
    for match in matches:
        sheet, by_seat = play(match.side_count, rng)
        assert send(match, *sheet[:-1]).state == "playing"
        send(match, *sheet)
        figures |= dict(zip(names(match), by_seat, strict=True))
    rows = table(step(tournament))
    expected = sorted(figures, key=figures.get, reverse=True)
    assert [(name, row["score"]) for name, row in rows.items()] == [
        (name, figures[name][0]) for name in expected
    ]
    assert {row["decided_by"] for row in rows.values()} >= set(TIEBREAKS)
