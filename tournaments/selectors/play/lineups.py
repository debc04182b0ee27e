"""Who played a match. A team's players can change from one match to the next."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from tournaments.models import Revision, Tournament
from tournaments.selectors.club.names import player_names
from tournaments.selectors.setup.entrants import EntrantCard, Person

Entrants = Mapping[str, EntrantCard]


def seated_players(
    tournament: Tournament, entrants: Entrants, sheets: Iterable[Revision | None]
) -> dict[str, Person]:
    """By id, the entrants' players, and any others who are on these sheets."""
    players = {player.id: player for card in entrants.values() for player in card.players}
    others = {pk for sheet in sheets if sheet for pk in sheet.seats} - players.keys()
    names = player_names(others, short=tournament.short_names) if others else {}
    return players | {pk: Person(pk, name) for pk, name in names.items()}


def as_they_played(
    sheet: Revision | None, entrants: Entrants, players: Mapping[str, Person]
) -> dict[str, EntrantCard]:
    """Those of the sheet's entrants whose players have changed since, as they were then."""
    if not (sheet and (sheet.games or sheet.forfeit) and players.keys() >= set(sheet.seats)):
        return {}
    changed = {}
    for number, side in enumerate(sheet.sides):
        seats = [players[pk] for pk in sheet.seats[number :: len(sheet.sides)]]
        size = len(seats) // max(len(side), 1)
        for index, pk in enumerate(side):
            then = tuple(seats[index * size : (index + 1) * size])
            if then and pk in entrants and then != entrants[pk].players:
                changed[pk] = replace(entrants[pk], players=then)
    return changed
