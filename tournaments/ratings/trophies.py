"""Which tournaments are editions of one trophy. Their names tell, so typed-in years join too."""

from collections import defaultdict
from typing import NamedTuple

from tournaments.models import Tournament
from tournaments.models.tournaments import TournamentQuerySet
from tournaments.names.editions import trophy, trophy_key
from tournaments.play.feeders import heat_places


class Series(NamedTuple):
    """A trophy's editions, or one tournament that stands alone and so has no `trophy`."""

    trophy: str
    tournaments: list[Tournament]


def year_of(tournament: Tournament) -> int:
    return (tournament.starts_at or tournament.created_at).astimezone(tournament.zone).year


def key_of(tournament: Tournament) -> str:
    return trophy_key(tournament.name, year_of(tournament))


def in_series(newest_first: TournamentQuerySet) -> list[Series]:
    """A trophy stands where its latest edition does."""
    tournaments = list(newest_first.prefetch_related("stages"))
    heats = heat_places(tournaments)
    alike = defaultdict(list)
    for one in tournaments:
        if one.pk not in heats:
            alike[key_of(one)].append(one)
    # A weekly evening has the same name many times in one year.
    editions = {
        one.pk: own
        for own in alike.values()
        if 1 < len(own) == len({(one.name, year_of(one)) for one in own})
        for one in own
    }
    return [
        Series(trophy(one.name, year_of(one)) if own[1:] else "", own)
        for one in tournaments
        if (own := editions.get(one.pk, [one]))[0] is one
    ]
