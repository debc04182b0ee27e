"""Signing up, and the organiser's settings for it."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.models import Registration, Tournament
from tournaments.models.clubs import NAME_LENGTH
from tournaments.models.entrants import CONTACT_LENGTH
from tournaments.models.ids import new_link_key
from tournaments.play.entrant_cards import team_size
from tournaments.web.forms import number_field


class SignUpForm(forms.Form):
    token = forms.CharField(widget=forms.HiddenInput, initial=new_link_key, required=False)

    def __init__(self, data: Any = None, *, tournament: Tournament, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        self.size = team_size(tournament)
        self.fields["player_1"] = _name_box(_("Your name and surname"), required=True)
        for seat in range(2, self.size + 1):
            numbered = gettext("Player %(number)d") % {"number": seat}
            label = _("Your partner's name and surname") if self.size == 2 else numbered
            self.fields[f"player_{seat}"] = _name_box(label)
        if self.size > 1:
            self.fields["player_2"].help_text = _(
                "Coming alone? Leave this empty, and you will be drawn into a team."
            )
            self.fields["name"] = _name_box(_("Team name (optional)"))
        self.fields["contact"] = forms.CharField(
            label=_("Phone or email (optional)"),
            # A correction does not show the contact, since its address may have been passed on.
            help_text=(
                _("Left empty, it stays as you gave it.")
                if initial
                else _("Only the organisers see it.")
            ),
            max_length=CONTACT_LENGTH,
            required=False,
        )

    def arguments(self) -> dict[str, Any]:
        typed = self.cleaned_data
        names = (typed[f"player_{seat}"] for seat in range(1, self.size + 1))
        return {
            "players": list(filter(None, names)),
            "name": typed.get("name", ""),
            "contact": typed["contact"],
        }


class SignUpSettingsForm(forms.Form):
    registration = forms.BooleanField(
        label=_("People can sign up on the public page"), required=False
    )
    entrant_cap = number_field(
        _("Most entrants (optional)"),
        _("A team counts as one. Later sign-ups join a waiting list."),
        min_value=1,
    )


def as_typed(registration: Registration) -> dict[str, str]:
    """The sign-up's names, as the boxes of a `SignUpForm` or an `EntrantForm` hold them."""
    names = {f"player_{seat}": name for seat, name in enumerate(registration.names, 1)}
    return {**names, "name": registration.team_name}


def _name_box(label: Any, *, required: bool = False) -> forms.CharField:
    widget = forms.TextInput({"autocapitalize": "words"})
    return forms.CharField(label=label, max_length=NAME_LENGTH, required=required, widget=widget)
