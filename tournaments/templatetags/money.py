from django import template

from tournaments.models import Tournament
from tournaments.selectors.setup.entrants import team_size
from tournaments.wording.money import euros, fee_words, prize_list

register = template.Library()
register.filter(euros)
register.filter(prize_list)


@register.filter
def fee(tournament: Tournament) -> str:
    return fee_words(tournament, team_size(tournament))
