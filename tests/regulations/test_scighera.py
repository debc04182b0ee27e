"""Scighera: chiamata by the clock. Two rounds worth 5 down to 1, then a final of the best five."""

from collections import Counter

from tests.factories import drawn, names, playable, ranks, send, step, table

# Whoever is higher here does better at any table, so that the draw leaves no doubt.
FORM = [f"E{number}" for number in range(1, 16)]
TOTALS = [7, 3, -1, -4, -5]


def test_places_at_the_tables_choose_the_finalists_and_a_thrown_in_hand_doubles_the_next(db):
    stages = [
        {"format": "tables", "rounds": 2, "minutes": 60, "ranking": "placings", "qualify": 5},
        {"format": "tables", "rounds": 1, "minutes": 60},
    ]
    stages[0]["tiebreaks"] = ["lot"]  # the regulation names none
    tournament = drawn(FORM, variant="chiamata", stages=stages, details={"all_pass": "doubled"})
    points = Counter()
    for _round in range(2):
        for match in playable(tournament):
            order = sorted(names(match), key=FORM.index)
            send(match, {"scores": [TOTALS[order.index(name)] for name in names(match)]})
            points.update(dict(zip(order, [5, 4, 3, 2, 1], strict=True)))
        step(tournament)
    assert {name: row["score"] for name, row in table(tournament, 1).items()} == points

    (final,) = playable(tournament)
    a, b, c, d, e = names(final)
    best_five = [score for _name, score in points.most_common(5)]
    assert sorted((points[name] for name in names(final)), reverse=True) == best_five
    deals = [
        {"caller": 0, "partner": 1, "made": True},  # +2 +1 -1 -1 -1
        {"passed": True},
        {"caller": 2, "partner": 3, "made": True},  # -2 -2 +4 +2 -2
        {"caller": 4, "partner": 1, "made": False},  # +1 -1 +1 +1 -2
    ]
    assert send(final, *deals).state == "playing"
    assert send(final, *deals, time_called=True).scores == [1, -2, 4, 2, -5]
    placings = ranks(step(tournament))
    assert [placings.pop(name) for name in (c, d, a, b, e)] == [1, 2, 3, 4, 5]
    assert [points[name] for name in placings] == sorted(points.values(), reverse=True)[5:]
