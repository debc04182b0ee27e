"""Forms for setting up the site, signing in, passwords, clubs and their members."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth import password_validation
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.models import Club, User
from tournaments.models.clubs import NAME_LENGTH
from tournaments.web.forms import time_zone_choices, time_zone_field
from tournaments.web.permissions import Role

PASSWORD_HELP = _("At least 8 characters, not only digits, and hard to guess.")
DUTIES = {
    Role.SCORER: _("Enters and corrects results, and nothing else."),
    Role.ORGANISER: _("Runs tournaments, players and seasons."),
    Role.OWNER: _("Also manages the club's people and settings."),
}


class NewPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        help_text=PASSWORD_HELP,
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    password_again = forms.CharField(
        label=_("Password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError(_("The two passwords are different."), "password-mismatch")
        return again


class NewAccountForm(NewPasswordForm):
    username = auth.UsernameField(
        label=_("Username"),
        help_text=_("You will sign in with it. One word, with no spaces."),
        max_length=User._meta.get_field("username").max_length,
        validators=[User.username_validator],
        error_messages={"invalid": _("Use only letters, digits and . - _ @ +")},
    )

    field_order = ["username"]


class SetupForm(NewAccountForm):
    club_name = forms.CharField(
        label=_("Name of your club or bar"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autofocus": True}),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zone_choices,
        initial=Club._meta.get_field("time_zone").default,
    )

    field_order = ["club_name", "time_zone", "username"]


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=NAME_LENGTH)


class ChangePasswordForm(auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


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


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django 5.2 has no Italian for its own message."""

    def get_error_message(self) -> str:
        return gettext("This password is too short.")
