from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.selectors.play.desk import NamedTie
from tournaments.services.play.ties import LOT, PLAY_OFF


class TieForm(forms.Form):
    """The order in which a play-off ended, or a request for a lot."""

    method = forms.ChoiceField(choices=[(PLAY_OFF, PLAY_OFF), (LOT, LOT)])

    def __init__(self, data: Any = None, *, tie: NamedTie) -> None:
        super().__init__(data, auto_id=f"{tie.entrants[0].id}-%s")
        self.tie = tie
        choices = [("", "—"), *((card.id, card.name) for card in tie.entrants)]
        for place in range(1, len(tie.entrants) + 1):
            label = _("Place %(number)d") % {"number": place}
            self.fields[f"place{place}"] = forms.ChoiceField(
                label=label, choices=choices, required=False
            )

    @property
    def places(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "method"]

    def clean(self) -> dict[str, Any]:
        tied = [card.id for card in self.tie.entrants]
        if self.cleaned_data.get("method") == LOT:
            return {**self.cleaned_data, "order": tied}
        order = [self.cleaned_data.get(field.name) for field in self.places]
        unplaced = [pk for pk in tied if pk not in order]
        if len(unplaced) > 1 or (unplaced and "" not in order):
            raise forms.ValidationError(_("Give each of them a different place."))
        return {**self.cleaned_data, "order": [pk or unplaced[0] for pk in order]}
