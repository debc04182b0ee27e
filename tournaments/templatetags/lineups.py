from django import template

from tournaments.selectors.play.lineups import sides_with_players

register = template.Library()
register.filter(sides_with_players)
