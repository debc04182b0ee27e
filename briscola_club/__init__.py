"""The Django project: settings, URLs, the Celery app and the console script."""

from briscola_club.celery import app as celery_app

__all__ = ["celery_app"]
