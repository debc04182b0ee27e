"""Short ways to write finished matches between entrants named by one letter."""

from tournaments.standings.ranking import Meeting


def match(pair, games=(2, 0), points=None, round=1):
    places = (1 + (games[0] < games[1]), 1 + (games[1] < games[0]))
    return Meeting(round, ((pair[0],), (pair[1],)), "played", places, tuple(games), points)


def forfeit(pair, places=(1, None), round=1):
    return Meeting(round, ((pair[0],), (pair[1],)), "forfeit", places, (0, 0), None)


def bye(entrant, round=1):
    return Meeting(round, ((entrant,),), "bye", (1,), (0,), None)


def chiamata(entrants, scores, round=1):
    places = tuple(1 + sum(other > score for other in scores) for score in scores)
    sides = tuple((entrant,) for entrant in entrants)
    return Meeting(round, sides, "played", places, (0,) * len(sides), None, scores)


def order(rows):
    return "".join(row.entrant for row in rows)


def by_entrant(rows):
    return {row.entrant: row for row in rows}
