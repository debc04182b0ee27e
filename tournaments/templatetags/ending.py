"""Lets a template ask whether a tournament was ended early."""

from django import template

from tournaments.selectors.play.ending import ended_early

register = template.Library()
register.filter(ended_early)
