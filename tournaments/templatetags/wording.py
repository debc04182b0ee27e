"""The words of formats, options and sheets, for templates."""

from django import template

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
