from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.models import Entrant, Tournament
from tournaments.selectors.setup.entrants import cards_by_name


class SwapForm(forms.Form):
    first = forms.ChoiceField(label=gettext_lazy("Swap"))
    second = forms.ChoiceField(label=gettext_lazy("with"))

    def __init__(self, data: Any = None, *, tournament: Tournament) -> None:
        super().__init__(data)
        self.tournament = tournament
        cards = cards_by_name(tournament)
        for field in self.fields.values():
            field.choices = [("", "—"), *((card.id, card.name) for card in cards)]  # type: ignore[attr-defined]

    def choice(self) -> str:
        """Names this swap, so that agreeing to it does not also agree to another."""
        return " ".join(self.cleaned_data.values())

    def entrants(self) -> list[Entrant]:
        return [self.tournament.entrants.get(pk=pk) for pk in self.cleaned_data.values()]
