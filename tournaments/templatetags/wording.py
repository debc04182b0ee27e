"""Names, scores and the words of formats, options and sheets, for templates."""

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from tournaments.models import Stage, Tournament
from tournaments.wording.formats import FORMAT_WORDS
from tournaments.wording.options import OPTION_WORDS, stage_sentences
from tournaments.wording.sheets import SHEET_WORDS

register = template.Library()
register.simple_tag(stage_sentences)


@register.filter
def format_name(stage: Stage) -> str:
    return str(FORMAT_WORDS[stage.format].name)


@register.filter
def chosen(stage: Stage, option: str) -> str:
    """The words for the stage's choice of this option."""
    return str(OPTION_WORDS[option].choices[getattr(stage, option)])


@register.filter
def sheet_says(tournament: Tournament, phrase: str) -> str:
    """One of the `SheetWords` of the tournament's kind of sheet."""
    return str(getattr(SHEET_WORDS[tournament.sheet_kind.name], phrase))


@register.filter
def signed(score: int) -> str:
    """A chiamata score, as it is written at the table: +2, 0, -1."""
    return f"{score:+d}".replace("-", "\N{MINUS SIGN}") if score else "0"


@register.filter
def unbroken(name: str) -> SafeString:
    """Let a team's name wrap between its players, rather than in the middle of one."""
    *others, last = name.split(" / ")
    people = [f"{person} /" for person in others] + [last]
    return format_html_join(" ", '<span class="person">{}</span>', ([person] for person in people))
