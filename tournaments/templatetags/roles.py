"""Leaving out the buttons that would be refused. Never for public pages, which are cached."""

from django import template

from tournaments.models import User
from tournaments.selectors.members import Role, clubs_of

register = template.Library()


@register.filter
def organises(user: User, club_id: str) -> bool:
    return clubs_of(user, Role.ORGANISER).filter(pk=club_id).exists()


@register.filter
def owns(user: User, club_id: str) -> bool:
    return clubs_of(user, Role.OWNER).filter(pk=club_id).exists()
