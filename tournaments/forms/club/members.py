from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.models.clubs import NAME_LENGTH
from tournaments.permissions import Role
from tournaments.wording.roles import DUTIES


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        label=_("Role"),
        choices=[(role, format_lazy("{}. {}", role.label, duty)) for role, duty in DUTIES.items()],
        initial=Role.SCORER,
        widget=forms.RadioSelect,
    )


class InvitationForm(RoleForm):
    note = forms.CharField(
        label=_("Who is it for?"),
        help_text=_("Optional. It tells your invitations apart."),
        max_length=NAME_LENGTH,
        required=False,
    )

    field_order = ["note"]
