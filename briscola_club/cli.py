"""The `briscola-club` command: Django's own command line with this site's settings."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "briscola_club.settings"
    # The demo has a database of its own, which must be chosen before the settings load.
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        os.environ["BRISCOLA_DEMO"] = "1"
    execute_from_command_line(sys.argv)
