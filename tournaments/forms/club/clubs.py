from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import time_zone_field
from tournaments.models import Club
from tournaments.models.clubs import NAME_LENGTH


class ClubForm(forms.Form):
    name = forms.CharField(label=_("Name of your club or bar"), max_length=NAME_LENGTH)

    def __init__(self, data: Any = None, *, club: Club) -> None:
        super().__init__(data, initial={"name": club.name})
        hint = gettext("For new tournaments. Those you already have keep their own.")
        self.fields["time_zone"] = time_zone_field(club.time_zone, hint if club.name else "")
        self.fields["short_names"] = forms.BooleanField(
            label=_("Show names in public as “Mario R.”"),
            help_text=_(
                "On public pages, the screen, printouts and players' phones. "
                "Write each name with the first name first."
            ),
            initial=club.short_names,
            required=False,
        )
