"""The baseline: a view that returns "ok", under Django's default middleware and the same server.

Run as `python -m tests.benchmarks.bare serve --port N`, so that `Site` can start it.
"""

import sys

import django
from django.conf import settings
from django.http import HttpResponse
from django.urls import re_path

from tournaments.management import server

urlpatterns = [re_path("", lambda request: HttpResponse("ok"))]

if __name__ == "__main__":
    settings.configure(
        SECRET_KEY="baseline",
        ALLOWED_HOSTS=["*"],
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes"],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
    )
    django.setup()
    server.run("127.0.0.1", int(sys.argv[-1]), 1, on_start=lambda: print("Ctrl-C", flush=True))
