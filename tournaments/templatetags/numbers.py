import re

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from tournaments.selectors.play.matches import Side
from tournaments.selectors.setup.entrants import EntrantCard
from tournaments.templatetags.wording import unbroken

register = template.Library()

SCORE = re.compile(r"\d+°?[-–]\d+°?")


@register.filter
def number_of(entrant: EntrantCard) -> SafeString:
    words = pgettext("an entrant's number", "#%(number)d") % {"number": entrant.number}
    return format_html('<span class="entrant-number">{}</span>', words)


@register.filter
def numbered(who: EntrantCard | Side) -> SafeString:
    """As `unbroken`, with each entrant's number before their name."""
    entrants = who.entrants if isinstance(who, Side) else (who,)
    names = ((number_of(entrant), unbroken(entrant.name)) for entrant in entrants)
    return format_html_join(" / ", "{} {}", names) or unbroken(who.name)


@register.filter
def whole_scores(text: str) -> SafeString:
    """The text, in which no line breaks inside a score such as 70-50."""
    return SafeString(SCORE.sub(r'<span class="whole">\g<0></span>', escape(text)))
