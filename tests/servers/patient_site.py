"""Settings for a site that leaves every job to its worker, so that a test knows who ran it."""

from briscola_club.settings import *  # noqa: F403

WORKER_PATIENCE_SECONDS = 3600
