from django.db import models


class LastBackup(models.Model):
    """One row. It is in the database, since machines that share one share no folder."""

    made_at = models.DateTimeField()
