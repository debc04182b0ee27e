from django import template

from tournaments.seasons.selectors import unlike_evenings

register = template.Library()
register.simple_tag(unlike_evenings)
