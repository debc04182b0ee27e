"""The real settings, but for a sweep that tests need not wait ten seconds for."""

from briscola_club.settings import *  # noqa: F403
from briscola_club.settings import CELERY_BEAT_SCHEDULE

CELERY_BEAT_SCHEDULE["sweep"]["schedule"] = 1
WORKER_PATIENCE_SECONDS = 0
