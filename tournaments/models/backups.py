from django.db import models


class LastBackup(models.Model):
    """One row. It is in the database because several machines may serve one site."""

    made_at = models.DateTimeField()
