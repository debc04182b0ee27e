"""Who played a match. A team's players can change from one match to the next."""

from collections.abc import Sequence

from tournaments.selectors.club.names import player_names, short_name
from tournaments.selectors.play.matches import MatchCard, Side


def lineups(cards: Sequence[MatchCard]) -> dict[str, list[str]]:
    """For each match with a game on its sheet, the names of those who sat on each side."""
    results = ((card, card.match.result) for card in cards)
    played = [(card, result.seats) for card, result in results if result and result.games]
    names = player_names({pk for _card, seats in played for pk in seats}) if played else {}
    if played and cards[0].match.stage.tournament.short_names:
        names = {pk: short_name(name) for pk, name in names.items()}
    return {
        card.match.pk: [
            " / ".join(names[pk] for pk in seats[side.number :: len(card.sides)] if pk in names)
            for side in card.sides
        ]
        for card, seats in played
    }


def sides_with_players(card: MatchCard) -> list[tuple[Side, str]]:
    """Each side and who played for it, or is due to. That is left out if its name says it."""
    due = [" / ".join(entrant.player_names for entrant in side.entrants) for side in card.sides]
    players = lineups([card]).get(card.match.pk, due)
    return [
        (side, "" if names == side.name else names)
        for side, names in zip(card.sides, players, strict=True)
    ]
