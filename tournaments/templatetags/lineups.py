from django import template

from tournaments.selectors.play.matches import MatchCard, Side

register = template.Library()


@register.filter
def sides_with_players(card: MatchCard) -> list[tuple[Side, str]]:
    """Each side and its players, who are left out if its name is theirs."""
    return [
        (side, side.player_names if any(one.team_name for one in side.entrants) else "")
        for side in card.sides
    ]
