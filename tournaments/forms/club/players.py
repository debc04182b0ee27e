from django import forms

from tournaments.models import Player


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["name", "surname_first", "note", "contact"]
