"""Commands speak the computer's language."""

import locale
import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils import translation


class Command(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        with translation.override(computer_language()):
            return super().execute(*args, **options)


def computer_language() -> str:
    names = [os.getenv(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import ctypes

        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage()))
    code = next(filter(None, names), "")[:2]
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
