from django import template

from tournaments.computer import copies, presence

register = template.Library()
register.filter(presence.at_computer)
register.simple_tag(copies.status, name="second_copy")
