from datetime import datetime

from tournaments.models import LastBackup


def last_backup_at() -> datetime | None:
    """When this database was last backed up, by hand or automatically, from any machine."""
    return LastBackup.objects.values_list("made_at", flat=True).first()
