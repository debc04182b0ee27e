from django.contrib.auth import password_validation
from django.utils.translation import gettext as _


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django 5.2 has no Italian for its own message."""

    def get_error_message(self) -> str:
        return _("This password is too short.")
