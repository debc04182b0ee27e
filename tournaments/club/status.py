"""How the service is doing, as far as one club may know."""

import shutil
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from celery import current_app
from django.conf import settings
from django.db import connection
from kombu.pidbox import Mailbox

from tournaments.models import Club, LastBackup, Tournament

PATIENCE_SECONDS = 1


class State(StrEnum):
    UP = "up"
    DOWN = "down"
    UNKNOWN = "unknown"
    UNUSED = "unused"


@dataclass(frozen=True)
class Status:
    database: str
    free_bytes: int | None
    broker: State
    worker: State
    oldest_pending: Tournament | None
    last_backup_at: datetime | None  # by hand or automatically, from any machine


def status_for(club: Club) -> Status:
    broker, worker = _ask_broker_and_workers()
    on_this_disk = connection.vendor == "sqlite"
    behind = club.tournaments.live().pending()
    return Status(
        database=connection.display_name,
        free_bytes=shutil.disk_usage(settings.DATA_DIR).free if on_this_disk else None,
        broker=broker,
        worker=worker,
        oldest_pending=behind.order_by("pending_since").first(),
        last_backup_at=LastBackup.objects.values_list("made_at", flat=True).first(),
    )


def _ask_broker_and_workers() -> tuple[State, State]:
    if not settings.REDIS_URL:
        return State.UNUSED, State.UNUSED
    options = {
        "max_retries": 0,
        "socket_timeout": PATIENCE_SECONDS,
        "socket_connect_timeout": PATIENCE_SECONDS,
    }
    try:
        with current_app.connection_for_write(
            settings.REDIS_URL, transport_options=options
        ) as broker:
            # Celery's own `control.ping` sends through a pool that waits for ever.
            workers = Mailbox(current_app.conf.control_exchange, "fanout", connection=broker)
            replies = workers.multi_call("ping", timeout=PATIENCE_SECONDS, limit=1)
    except Exception:  # kombu, redis and the socket each have errors of their own
        return State.DOWN, State.UNKNOWN
    return State.UP, State.UP if replies else State.DOWN
