"""The choices that belong to the computer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.addresses.networks import Network
from tournaments.laptop.backups.second_place import FOLDER


class SecondPlaceForm(forms.Form):
    place = forms.CharField(label=_("Where"), required=False, widget=forms.RadioSelect)
    other = forms.CharField(
        label=_("Or type a folder"),
        help_text=_("To see a USB stick here, put it in and reload this page."),
        required=False,
        max_length=200,
    )

    def __init__(self, data: Any, places: Sequence[Path], current: Path | None) -> None:
        chosen = current.parent if current and current.name == FOLDER else current
        super().__init__(data, initial={"place": str(chosen or "")})
        offered = dict.fromkeys(map(str, filter(None, [chosen, *places])))
        choices = [*((place, place) for place in offered), ("", _("Nowhere"))]
        self.fields["place"].widget.choices = choices

    def folder(self) -> str:
        return str(self.cleaned_data["other"] or self.cleaned_data["place"])


class PhonesForm(forms.Form):
    network = forms.ChoiceField(
        label=_("The network that the phones use"), required=False, widget=forms.RadioSelect
    )

    def __init__(self, data: Any, networks: Sequence[Network], current: Network | None) -> None:
        super().__init__(data, initial={"network": current and current.name})
        self.has_a_choice = len(networks) > 1 or bool(networks and not current)
        field: Any = self.fields["network"]
        field.choices = [(one.name, f"{one.name} · {one.address}") for one in networks]


class BackupForm(forms.Form):
    file = forms.FileField(
        label=_("A backup's file"),
        help_text=_("It ends in .zip. If it is over 20 MB, put it on a USB stick instead."),
        widget=forms.FileInput({"accept": ".zip"}),
    )
