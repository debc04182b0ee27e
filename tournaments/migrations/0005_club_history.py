import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models

import tournaments.models.ids


def rate_every_club_again(apps: Apps, schema_editor: object) -> None:
    """The job fills in the titles, and makes up any rating that was behind."""
    runs = apps.get_model("tournaments", "RatingRun").objects
    finished = apps.get_model("tournaments", "Tournament").objects.filter(state="finished")
    for club_id in set(finished.values_list("club", flat=True)):
        runs.get_or_create(club_id=club_id)
    runs.update(wanted="upgrade")


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_entrant_facts"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="edition",
            field=models.CharField(default=tournaments.models.ids.new_id, max_length=12),
        ),
        migrations.AddField(
            model_name="rating",
            name="titles",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="ratingrun",
            name="overdue_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="ratingrun",
            name="wanted",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.RunPython(rate_every_club_again, migrations.RunPython.noop),
    ]
