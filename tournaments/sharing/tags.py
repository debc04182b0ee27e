from django import template

from tournaments.sharing.article import article

register = template.Library()
register.filter(article)
