"""Lets a template ask how a tournament or a season is linked to heats and finals."""

from django import template

from tournaments.heats.selectors import Qualifying, changed_qualifying
from tournaments.models import Tournament
from tournaments.play.feeders import is_a_heat, public_feeders

register = template.Library()
register.filter(changed_qualifying)
register.filter(is_a_heat)
register.filter(public_feeders)


@register.filter
def changed_only(links: list[Qualifying]) -> list[Qualifying]:
    return [link for link in links if link.has_changed]


@register.filter
def gives_entrants_medals(tournament: Tournament) -> bool:
    finished = tournament.state == Tournament.State.FINISHED
    return finished and not (tournament.districts_compete or is_a_heat(tournament))
