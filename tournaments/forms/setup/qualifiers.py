"""Choosing the heats, or the season, whose best come into a final."""

from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import number_field
from tournaments.models import Season, Tournament
from tournaments.selectors.club.rated_matches import in_playing_order

LATEST_OFFERED = 24


class QualifiersForm(forms.Form):
    sources = forms.MultipleChoiceField(
        label=_("Where they qualified"),
        help_text=_("A heat is listed once it is finished."),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one heat, or a season.")},
    )
    places = number_field(
        _("How many go through from each"), _("If several share the last place, they all come.")
    )

    def __init__(self, data: Any, final: Tournament) -> None:
        super().__init__(data)
        others = Tournament.objects.live().filter(club=final.club_id).exclude(pk=final.pk)
        latest = in_playing_order(others.filter(state=Tournament.State.FINISHED)).reverse()
        seasons = final.club.seasons.exclude(ranked_by=Season.RankedBy.AFFILIATION)
        sources: list[Tournament | Season] = [*seasons[:LATEST_OFFERED], *latest[:LATEST_OFFERED]]
        self.offered = {source.pk: source for source in sources}
        choices = [(source.pk, _label(source)) for source in sources]
        self.fields["sources"].choices = choices  # type: ignore[attr-defined]
        self.fields["places"].required = True

    def chosen(self) -> list[Tournament | Season]:
        """The earliest first."""
        return [self.offered[pk] for pk in reversed(self.cleaned_data["sources"])]


def _label(source: Tournament | Season) -> str:
    if isinstance(source, Season):
        return gettext("Season's table: %(name)s") % {"name": source.name}
    day = (source.starts_at or source.created_at).astimezone(source.zone)
    return f"{source.name} · {date_format(day, 'j F Y')}"
