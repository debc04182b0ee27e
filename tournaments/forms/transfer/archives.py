from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.files.archives import MOST_BYTES


class ArchiveForm(forms.Form):
    file = forms.FileField(
        label=_("The tournament's file"),
        help_text=_("It ends in .json, and comes from the foot of a tournament's Settings."),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )

    def content(self) -> bytes:
        """Reads one byte past the limit, which is enough to tell that a file is too large."""
        return bytes(self.cleaned_data["file"].read(MOST_BYTES + 1))
