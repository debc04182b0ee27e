"""For leaving out the buttons that would be refused. Never for public pages, which are cached.

{% if "organise" in user|permissions_in:club.pk %}
"""

from django import template

from tournaments.permissions import permissions_in

register = template.Library()
register.filter(permissions_in)
