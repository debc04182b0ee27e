"""The WSGI application."""

import os
import shutil
from pathlib import Path

import django
from django.apps import apps
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.core.signals import request_started

from tournaments.laptop.locks import file_lock

UNUSED_STATIC_FILES = ["*.map", "redoc", "rest_framework"]


def collect_static() -> None:
    """At a release's first start, so that installing needs no such step.

    Several processes may start at once, and none must see a half-written file.
    """
    root = Path(settings.STATIC_ROOT)
    root.parent.mkdir(parents=True, exist_ok=True)
    with file_lock(root.parent / ".lock"):
        if not (done := root / ".collected").exists():
            for earlier in root.parent.glob("*/"):
                shutil.rmtree(earlier, ignore_errors=True)
            call_command(
                "collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED_STATIC_FILES
            )
            done.touch()


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "briscola_club.settings")

if not apps.ready:  # a second set-up would drop the log file that `open` has added
    django.setup(set_prefix=False)
collect_static()  # before WhiteNoise, which lists the files once, as it loads
application = WSGIHandler()

# Models cannot be imported before the set-up.
from tournaments.publishing import job as publishing  # noqa: E402
from tournaments.web import jobs  # noqa: E402

# Not started here, since a server may fork after this, and a thread does not survive a fork.
request_started.connect(jobs.runner.start)
request_started.connect(publishing.runner.start)
